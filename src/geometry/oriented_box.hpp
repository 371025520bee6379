#pragma once

#include <span>

#include <glm/common.hpp>

#include "core/math.hpp"

namespace populace {

struct OrientedBox {
  Vec3 center;
  Mat3 axes;
  Vec3 half;  ///< Extents along the axes.

  /// Half the box's width along `direction`, times the length of `direction`.
  [[nodiscard]] double reach(const Vec3& direction) const {
    return glm::dot(half, glm::abs(direction * axes));
  }
  [[nodiscard]] double half_height() const {
    return glm::dot(half, glm::abs(Vec3(axes[0].z, axes[1].z, axes[2].z)));
  }
  [[nodiscard]] Bounds bounds() const {
    const Vec3 extent =
        glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z;
    return {center - extent, center + extent};
  }
  /// Of a circle about the centre that holds the box as seen from above.
  [[nodiscard]] double plan_radius() const {
    return is_upright() ? glm::length(plan(half)) : glm::length(half);
  }
  [[nodiscard]] bool is_upright() const { return axes[2].x == 0 && axes[2].y == 0; }
  /// A corner relative to the centre. Bits 0 to 2 of `index` choose the side along each axis.
  [[nodiscard]] Vec3 corner_offset(unsigned index) const {
    return axes * (half * Vec3((index & 1U) != 0 ? 1 : -1, (index & 2U) != 0 ? 1 : -1,
                               (index & 4U) != 0 ? 1 : -1));
  }
};

/// Whether the two must move more than `depth` to come apart.
bool cuts(const OrientedBox& a, const OrientedBox& b, double depth);

/// The same for a flat convex polygon with the given normal.
bool cuts(const OrientedBox& box, std::span<const Vec3> corners, const Vec3& normal, double depth);

/// Whether the two overlap, or the clear gap between them is less than `gap`.
bool nearer_than(const OrientedBox& a, const OrientedBox& b, double gap);

}  // namespace populace
