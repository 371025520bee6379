#pragma once

#include <map>
#include <set>

#include "assets/mtl_file.hpp"
#include "geometry/mesh.hpp"

namespace populace::obj {

/// A Mesh has one mapping for all of a material's textures.
struct MappedMaterial {
  Material material;
  Mapping mapping;
};

/// A material for each of `names`, from the MTL files that follow `mtllib` in `libraries`. What is
/// missing gives a plain material, with a warning.
std::map<std::string, MappedMaterial> read_materials(const MeshSource& source,
                                                     const std::vector<std::string>& libraries,
                                                     const std::set<std::string>& names);

}  // namespace populace::obj
