#include "scene/model_files.hpp"

#include <algorithm>

#include "assets/height_map.hpp"
#include "core/confinement.hpp"
#include "core/text.hpp"

namespace populace::scene {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_neighbours = 20'000;

/// The likely fix for the first part of `path` that is missing.
std::string suggest_neighbour(const fs::path& path) {
  std::error_code error;
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  if (!fs::exists(folder, error) && folder != path) return suggest_neighbour(folder);

  std::vector<std::string> names;
  for (fs::directory_iterator entry(folder, error), end;
       !error && entry != end && names.size() < most_neighbours; entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  std::ranges::sort(names);
  std::string fix = suggest(path.filename().string(), names);
  if (fix.starts_with("did you mean")) return fix;
  return "nothing is named " + quote(path.filename().string()) + " in " +
         printable(fs::absolute(folder, error).lexically_normal().string());
}

}  // namespace

void require_file(const fs::path& path) {
  require_readable(path);
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  const Location where{printable(path.string())};
  if (type == fs::file_type::not_found) {
    throw InputError(where, "there is no such file; " + suggest_neighbour(path));
  }
  if (!error && type != fs::file_type::regular) {
    throw InputError(where, "this is a folder or a device; name a file");
  }
}

ModelFiles::ModelFiles(const Description& description, Inputs& inputs)
    : folder_(description.folder), inputs_(inputs) {
  const auto expect = [&](const Model& model) {
    if (const auto key = key_of(model)) ++entries_[*key].uses;
  };
  for (const EnvironmentItem& item : description.environment) expect(item.model);
  for (const Pool& pool : description.pools) {
    for (const Asset& asset : pool.assets) {
      if (!asset.person && !asset.group) expect(asset.model);
    }
  }
}

std::optional<ModelFiles::Key> ModelFiles::key_of(const Model& model) const {
  if (const auto* mesh = std::get_if<MeshSource>(&model.source)) {
    return Key{(folder_ / mesh->file).lexically_normal(), 0, 0, 0};
  }
  if (const auto* map = std::get_if<HeightMapSource>(&model.source)) {
    return Key{(folder_ / map->file).lexically_normal(), map->cell.x, map->cell.y, map->z_scale};
  }
  return std::nullopt;
}

MeshFile ModelFiles::load(const Model& model) {
  const auto* map = std::get_if<HeightMapSource>(&model.source);
  const fs::path path =
      folder_ / (map != nullptr ? map->file : std::get<MeshSource>(model.source).file);
  try {
    require_file(path);
    if (map == nullptr) return load_mesh(path, inputs_);
    return {load_height_map(path, map->cell, map->z_scale, inputs_), {}, {}};
  } catch (const InputError& error) {
    model.origin.fail(error.what());
  }
}

MeshFile ModelFiles::take(const Model& model) {
  Entry& entry = entries_.at(key_of(model).value());
  if (!entry.file) entry.file = load(model);
  if (--entry.uses > 0) return *entry.file;
  return std::move(*entry.file);
}

}  // namespace populace::scene
