#include "scene/model_files.hpp"

#include "assets/height_map.hpp"
#include "core/named_files.hpp"

namespace populace::scene {

namespace fs = std::filesystem;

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
