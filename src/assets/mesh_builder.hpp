#pragma once

#include <optional>

#include "assets/mesh_source.hpp"
#include "geometry/mesh.hpp"

namespace populace {

/// Gathers a file's pieces into a Mesh that keeps every promise of its type, within the limits.
class MeshBuilder {
 public:
  explicit MeshBuilder(const MeshSource& source) : source_(source) {}

  /// Refuses these totals if they are above the limits. Call it before the work, where they are
  /// known.
  void check_size(std::uint64_t triangles, std::uint64_t parts) const;

  /// Returns the material's index. Its numbers are brought into range.
  std::uint32_t add_material(Material material);
  /// The index of the material for geometry that has none.
  std::uint32_t default_material();

  /// Empty and repeated names are dropped; one name must be left.
  void begin_part(const std::vector<std::string>& names, std::uint32_t material);
  /// Adds to the part last begun. Every vertex of `piece` must be used by its triangles.
  void add(const Mesh& piece);

  Mesh finish();

 private:
  const MeshSource& source_;
  Mesh mesh_;
  std::optional<std::uint32_t> default_material_;
  std::uint64_t name_bytes_ = 0;
};

}  // namespace populace
