#include "fuzz/trial.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "core/confinement.hpp"
#include "populace/error.hpp"

namespace populace::fuzz {

namespace fs = std::filesystem;

std::vector<Target> all_targets() {
  std::vector<Target> all;
  for (const auto some : {scene_targets, people_targets, makehuman_targets, mesh_targets,
                          run_targets, server_targets}) {
    for (const Target& target : some()) all.push_back(target);
  }
  return all;
}

fs::path put(const fs::path& path, std::string_view bytes) {
  // File systems hurry a file to the disk when it is cut and written again.
  if (!fs::remove(path) && path.has_parent_path()) fs::create_directories(path.parent_path());
  require(!(std::ofstream(path, std::ios::binary) << bytes << std::flush).fail(), "a write failed");
  return path;
}

std::string bytes_of(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  require(file.is_open(), "there is no file " + path.string());
  return (std::ostringstream() << file.rdbuf()).str();
}

void require(bool holds, std::string_view what) {
  if (!holds) throw std::logic_error(std::string(what));
}

Trial::Trial(const Target& target) {
  const fs::path source = testing::source_folder() / "tests/fuzz";
  fs::copy(source / "companions", folder_.path(), fs::copy_options::recursive);
  if (const fs::path own = source / "samples" / target.name; fs::exists(own)) {
    fs::copy(own, samples());
  }
  setenv("POPULACE_ASSETS", "", 1);  // Not this machine's own MakeHuman library.
  fs::current_path(folder_.path());
  confine_files({".", {}, "a trial stays in its folder"});
  reader_ = target.prepare();
}

Trial::~Trial() {
  std::error_code ignored;
  fs::current_path(home_, ignored);
}

std::string Trial::refusal_of(std::string_view input) const {
  // With no spare byte after it, so that the address sanitizer sees a read past its end.
  const std::vector<char> exact(input.begin(), input.end());
  try {
    reader_(exact.empty() ? "" : std::string_view(exact.data(), exact.size()));
    return {};
  } catch (const Error& error) {
    require(*error.what() != '\0', "the refusal has no message");
    return error.what();
  }
}

}  // namespace populace::fuzz
