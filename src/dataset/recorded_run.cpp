#include "dataset/recorded_run.hpp"

#include <fmt/core.h>

#include "core/files.hpp"
#include "core/hash.hpp"
#include "dataset/differences.hpp"
#include "dataset/run_folder.hpp"
#include "formats/plain_text.hpp"
#include "populace/version.hpp"

namespace populace::dataset {
namespace {

namespace fs = std::filesystem;

/// Whether `file` is text that had this hash before its line endings were changed, as Git does.
bool was_saved_anew(const fs::path& file, const std::string& hash) {
  const std::string plain = formats::plain_text(read_file(file, largest_frame_file));
  if (plain.find('\0') != std::string::npos) return false;
  if (sha256(plain) == hash) return true;
  std::string for_windows;
  for (const char letter : plain) {
    if (letter == '\n') for_windows += '\r';
    for_windows += letter;
  }
  return sha256(for_windows) == hash;
}

RecordedRun open_from(const fs::path& folder, const fs::path& scene_folder,
                      const std::vector<fs::path>& asset_folders) {
  RunRecord record = read_record(folder, scene_folder);
  for (fs::path& library : record.scene.asset_folders) {
    // One inside the scene's folder has moved with it.
    const fs::path inner = library.lexically_relative(record.scene_file.parent_path());
    std::error_code ignored;
    if (!inner.empty() && *inner.begin() != ".." && fs::exists(scene_folder / inner, ignored)) {
      library = scene_folder / inner;
    }
  }
  if (!asset_folders.empty()) record.scene.asset_folders = asset_folders;
  Inputs inputs;
  RecordedRun run{record.job, scene::load_assets(std::move(record.scene), inputs),
                  record.program_version == version()};
  const InputHashes found = relative_hashes(inputs, scene_folder);
  for (const auto& [path, what] : compare(record.inputs, found)) {
    const fs::path file = (scene_folder / path).lexically_normal();
    const auto recorded = record.inputs.find(path);
    const bool is_in_both = recorded != record.inputs.end() && found.contains(path);
    if (is_in_both && was_saved_anew(file, recorded->second)) continue;
    throw InputError(
        {file.string()},
        fmt::format("this asset {} since the run; restore the run's assets to check it", what));
  }
  return run;
}

}  // namespace

RecordedRun open_run(const fs::path& folder, const std::optional<fs::path>& scene_folder,
                     const std::vector<fs::path>& asset_folders) {
  const RunRecord record = read_record(folder);
  std::vector places{scene_folder.value_or(record.nearby_scene_folder)};
  if (!scene_folder) places.push_back(record.scene_file.parent_path());
  std::error_code ignored;
  if (fs::equivalent(places.front(), places.back(), ignored)) places.resize(1);
  std::exception_ptr failure;
  for (const fs::path& place : places) {
    try {
      return open_from(folder, place, asset_folders);
    } catch (const InputError&) {
      if (fs::is_directory(place, ignored)) failure = std::current_exception();
    }
  }
  // A run that has moved alone finds some other folder where the scene's was.
  const bool is_the_scenes = fs::is_directory(places.back(), ignored) ||
                             fs::exists(places.front() / record.scene_file.filename(), ignored);
  if (failure && is_the_scenes) std::rethrow_exception(failure);
  throw InputError(
      {places.back().string()},
      "the scene's folder is not there; say where its files are now with --scene-folder");
}

}  // namespace populace::dataset
