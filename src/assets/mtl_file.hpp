#pragma once

#include <map>
#include <optional>
#include <set>

#include "assets/mesh_source.hpp"
#include "core/math.hpp"

namespace populace::obj {

/// A texture's options -s and -o. Its coordinates start at the bottom left.
struct Mapping {
  Vec2 scale{1};
  Vec2 offset{0};

  bool operator==(const Mapping&) const = default;
};

struct StatedTexture {
  std::string name;  ///< Empty where there is none.
  bool clamps = false;
  Mapping mapping;
};

/// What an MTL file says of one material.
struct StatedMaterial {
  Vec3 diffuse{0.8};
  Vec3 emission{0};
  std::optional<double> dissolve;
  double transparency = 0;
  double shininess = 1;
  double roughness = 0;  ///< 0 where it is not stated.
  double metallic = 0;
  StatedTexture diffuse_map;
  StatedTexture normal_map;
  StatedTexture emission_map;
  StatedTexture alpha_map;
};

/// The first material of each of these `names`. A line that cannot be honoured is passed over, and
/// the first such gives a warning.
///
/// tinyobjloader reads only the options of textures: it takes "0,5" for 0, passes over keywords in
/// another letter case, and spends kilobytes on every material, used or not.
std::map<std::string, StatedMaterial> parse_mtl(const MeshSource& file, std::string_view text,
                                                const std::set<std::string>& names);

}  // namespace populace::obj
