#include "core/named_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/confinement.hpp"
#include "core/text.hpp"
#include "populace/error.hpp"

namespace populace {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_neighbours = 20'000;

/// The likely fix for the first part of `path` that is missing.
std::string suggest_neighbour(const fs::path& path, std::span<const std::string_view> built_in) {
  std::error_code error;
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  if (!fs::exists(folder, error) && folder != path) return suggest_neighbour(folder, {});

  std::vector<std::string> names(built_in.begin(), built_in.end());
  for (fs::directory_iterator entry(folder, error), end;
       !error && entry != end && names.size() < most_neighbours; entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  std::ranges::sort(names);
  std::string fix = suggest(path.filename().string(), names);
  if (fix.starts_with("did you mean")) return fix;
  fix = fmt::format("nothing is named {} in {}", quote(path.filename().string()),
                    printable(fs::absolute(folder, error).lexically_normal().string()));
  if (built_in.empty()) return fix;
  return fmt::format("{}, and the built-in ones are {}", fix, fmt::join(built_in, ", "));
}

}  // namespace

void require_existing(const fs::path& path, std::span<const std::string_view> built_in) {
  require_readable(path);
  std::error_code error;
  if (fs::status(path, error).type() != fs::file_type::not_found) return;
  throw InputError({printable(path.string())},
                   "there is no such file; " + suggest_neighbour(path, built_in));
}

void require_file(const fs::path& path, std::span<const std::string_view> built_in) {
  require_existing(path, built_in);
  if (std::error_code error; fs::is_regular_file(path, error) || error) return;
  throw InputError({printable(path.string())}, "this is a folder or a device; name a file");
}

}  // namespace populace
