#include "assets/mesh_source.hpp"

#include <algorithm>

#include "core/confinement.hpp"
#include "core/unicode.hpp"

namespace populace {
namespace {

namespace fs = std::filesystem;

fs::path with_forward_slashes(std::string_view name) {
  std::string text(name);
  std::ranges::replace(text, '\\', '/');
  return text;
}

std::optional<fs::path> find_entry(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return folder / name;
  const std::string wanted = folded(name.string());
  std::optional<fs::path> found;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
    if (folded(entry.path().filename().string()) != wanted) continue;
    if (found) return std::nullopt;
    found = folder / entry.path().filename();
  }
  return found;
}

}  // namespace

void MeshSource::fail(const std::string& message) const {
  throw InputError(Location{path.string()}, message);
}

void MeshSource::warn(const std::string& message) const {
  inputs.warnings.push_back(Location{path.string()}.prefix(message));
}

std::optional<fs::path> find_file(const fs::path& folder, std::string_view name) {
  if (!is_readable(folder / with_forward_slashes(name))) return std::nullopt;
  std::optional<fs::path> found = folder;
  for (const fs::path& step : with_forward_slashes(name)) {
    found = find_entry(*found, step);
    if (!found) return std::nullopt;
  }
  std::error_code error;
  return fs::is_regular_file(*found, error) ? found : std::nullopt;
}

std::optional<fs::path> find_moved_file(const fs::path& folder, std::string_view name) {
  const std::string last = with_forward_slashes(name).filename().string();
  for (const std::string& candidate : {std::string(name), last, "textures/" + last}) {
    if (auto found = find_file(folder, candidate)) return found;
  }
  return std::nullopt;
}

std::string why_missing(const fs::path& folder, std::string_view name) {
  try {
    require_readable(folder / with_forward_slashes(name));
    return "was not found";
  } catch (const InputError& error) {
    return std::string("may not be read (") + error.what() + ")";
  }
}

}  // namespace populace
