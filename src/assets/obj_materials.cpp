#include "assets/obj_materials.hpp"

#include <fmt/core.h>

#include "assets/limits.hpp"
#include "assets/texture_store.hpp"
#include "assets/words.hpp"
#include "core/confinement.hpp"
#include "core/text.hpp"

namespace populace::obj {
namespace {

using Path = std::filesystem::path;

/// A line may name one file that has spaces in its name, or several files.
std::vector<Path> find_libraries(const Path& folder, std::string_view line) {
  line = unquoted(line);
  if (const auto whole = find_moved_file(folder, line)) return {*whole};
  std::vector<Path> paths;
  for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
    if (const auto path = find_moved_file(folder, word)) paths.push_back(*path);
  }
  return paths;
}

/// None where the file cannot be read.
std::optional<std::map<std::string, StatedMaterial>> read_library(
    const MeshSource& source, const Path& path, const std::set<std::string>& names) {
  try {
    return parse_mtl({path, source.inputs}, source.inputs.read(path, largest_mtl_file), names);
  } catch (const InputError& error) {
    source.warn(fmt::format("a material file is left out: {}", error.what()));
    return std::nullopt;
  }
}

MappedMaterial convert(const MeshSource& source, const StatedMaterial& stated, const Path& folder,
                       TextureStore& store) {
  std::optional<Mapping> mapping;
  const auto texture = [&](const StatedTexture& map) {
    constexpr int clamp_to_edge = 33071;
    Texture result;
    if (map.name.empty()) return result;
    if (!mapping) mapping = map.mapping;
    if (map.mapping == *mapping) {
      result.image = store.from_file(folder, map.name);
    } else {
      source.warn(fmt::format(
          "texture {} is left out, since its -s or -o differs from the material's first texture's",
          quote(map.name)));
    }
    if (map.clamps) result.wrap_u = result.wrap_v = clamp_to_edge;
    return result;
  };
  Material material;
  material.base_color_texture = texture(stated.diffuse_map);
  material.normal_texture = texture(stated.normal_map);
  material.emissive_texture = texture(stated.emission_map);
  // A texture replaces its colour, as in Blender: exporters write any colour beside one.
  for (int i = 0; i < 3; ++i) {
    material.base_color[i] = material.base_color_texture.image ? 1 : stated.diffuse[i];
    material.emissive[i] = material.emissive_texture.image ? 1 : stated.emission[i];
  }
  const bool lost_texture = !stated.diffuse_map.name.empty() && !material.base_color_texture.image;
  if (lost_texture && stated.diffuse == Vec3(0)) material.base_color = Material().base_color;
  // Exporters disagree on which end of Tr is opaque, and nobody means a thing to be unseen.
  const double opacity = stated.dissolve.value_or(1 - stated.transparency);
  material.base_color[3] = opacity > 0 ? opacity : 1;
  if (!stated.alpha_map.name.empty()) material.alpha = Material::Alpha::mask;
  if (material.base_color[3] < 1) material.alpha = Material::Alpha::blend;
  material.metallic = stated.metallic;
  material.roughness = stated.roughness > 0 ? stated.roughness
                                            : 1 - std::sqrt(std::max(stated.shininess, 0.0) / 1000);
  return {std::move(material), mapping.value_or(Mapping())};
}

}  // namespace

std::map<std::string, MappedMaterial> read_materials(const MeshSource& source,
                                                     const std::vector<std::string>& libraries,
                                                     const std::set<std::string>& names) {
  std::map<std::string, MappedMaterial> materials;
  TextureStore store(source);
  std::set<std::string_view> seen;
  std::set<Path> read;
  bool found_all = true;
  for (const std::string& line : libraries) {
    if (!seen.insert(line).second) continue;
    const std::vector<Path> paths = find_libraries(source.path.parent_path(), line);
    if (paths.empty()) {
      source.warn(fmt::format("material file {} {}, so its materials are plain grey", quote(line),
                              why_missing(source.path.parent_path(), line)));
      found_all = false;
    }
    for (const Path& path : paths) {
      if (!read.insert(without_links(path)).second) continue;
      const auto library = read_library(source, path, names);
      found_all = found_all && library;
      if (!library) continue;
      for (const auto& [name, stated] : *library) {
        if (!materials.contains(name))
          materials[name] = convert(source, stated, path.parent_path(), store);
      }
    }
  }
  for (const std::string& name : names) {
    if (found_all && !libraries.empty() && !materials.contains(name)) {
      source.warn(
          fmt::format("material {} is in no material file, so it is plain grey", quote(name)));
    }
    materials[name].material.name = name;
  }
  return materials;
}

}  // namespace populace::obj
