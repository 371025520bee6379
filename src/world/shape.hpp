#pragma once

#include <optional>

#include "assets/fittings.hpp"
#include "core/distribution.hpp"
#include "world/stance.hpp"

namespace populace::world {

/// All that placement knows of a thing.
struct Shape {
  /// `turn` is the part of its rotation that is not a heading or a tilt.
  /// Unless it `is_exact`, it is twice as quick to make, and the tops of soles count as base.
  Shape(const Mesh& source, const Distribution& scales, const Mat3& turn, bool is_exact = true);

  const Mesh* mesh;
  Bounds bounds;  ///< Unturned and unscaled.
  Distribution scale;
  Stance stance;
  const Fittings* fittings = nullptr;  ///< Null for a person.
  std::optional<Base> base;            ///< Where the scale is constant.
};

}  // namespace populace::world
