#pragma once

#include <vector>

#include "core/distribution.hpp"
#include "geometry/polygon.hpp"

namespace populace {

/// Draws points from a set of triangles, uniformly by their area in plan.
class TriangleSampler {
 public:
  /// Adds a convex polygon.
  void add(std::span<const Vec3> corners) {
    for (std::size_t i = 2; i < corners.size(); ++i) {
      const Triangle triangle{corners[0], corners[i - 1], corners[i]};
      const double area = std::abs(signed_plan_area(triangle));
      if (area == 0) continue;
      triangles_.push_back(triangle);
      areas_.add(area);
    }
  }

  [[nodiscard]] double area() const { return areas_.total(); }
  [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }

  /// The area must be above 0.
  [[nodiscard]] Vec3 draw(Random& random) const {
    const auto& [a, b, c] = triangles_[areas_.draw(random)];
    const double u = random.unit();
    const double v = random.unit();
    // The far half of the parallelogram is folded back onto the triangle.
    const Vec2 shares = u + v > 1 ? Vec2(1 - u, 1 - v) : Vec2(u, v);
    return a + ((b - a) * shares.x + (c - a) * shares.y);
  }

 private:
  std::vector<Triangle> triangles_;
  WeightedChoice areas_;
};

}  // namespace populace
