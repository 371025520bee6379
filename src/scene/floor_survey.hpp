#pragma once

#include <optional>
#include <string>

#include "geometry/mesh.hpp"

namespace populace::scene {

/// Where in a mesh things would most naturally stand, estimated from a lattice of samples.
struct Floor {
  Bounds bounds;
  double area = 0;  ///< In plan.
  bool is_level = true;
  /// The height above `bounds` that is free over nearly all of the floor. It may be infinite.
  double headroom = infinity;
  double usual_headroom = infinity;  ///< Over half of it.
  /// A name that selects the floor's parts and little else, or empty.
  std::string name;
};

/// The largest connected ground, or the one under it if that is a roof; where that is uneven, all
/// the lowest ground. `mesh` is Z up, and `clearance` the free height that things need.
std::optional<Floor> find_main_floor(const Mesh& mesh, double clearance);

}  // namespace populace::scene
