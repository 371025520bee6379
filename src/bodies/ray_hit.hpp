#pragma once

#include <optional>

#include "core/math.hpp"

namespace populace::bodies {

struct RayHit {
  double distance;      ///< Negative behind the ray's origin.
  Vec2 shares;          ///< Of the second and third corners.
  bool is_from_behind;  ///< The triangle faces as the ray runs.
};

/// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection", 1997. A ray through an
/// edge meets both of its triangles.
inline std::optional<RayHit> meet_triangle(const Vec3& origin, const Vec3& direction, const Vec3& a,
                                           const Vec3& b, const Vec3& c) {
  const Vec3 across = glm::cross(direction, c - a);
  const double determinant = glm::dot(b - a, across);
  if (determinant == 0) return std::nullopt;
  const Vec3 up = glm::cross(origin - a, b - a);
  const Vec2 shares = Vec2(glm::dot(origin - a, across), glm::dot(direction, up)) / determinant;
  if (!(shares.x >= -1e-9 && shares.y >= -1e-9 && shares.x + shares.y <= 1 + 1e-9))
    return std::nullopt;
  return RayHit{glm::dot(c - a, up) / determinant, shares, determinant < 0};
}

}  // namespace populace::bodies
