#pragma once

#include <cstdint>
#include <vector>

#include "spawn/point_grid.hpp"

namespace populace::spawn {

/// An upright cylinder around something. In plan alone, leave its heights at 0.
struct Cylinder {
  Vec3 center;
  double radius;
  double half_height = 0;
};

/// Finds the cylinders that overlap a given one. Each size has a grid of its own, so that a few
/// large things among many small ones slow neither down.
class NeighbourGrid {
 public:
  /// Keeps the memory.
  void clear();
  void insert(const Cylinder& cylinder, std::uint32_t item);

  /// Calls `stops(item)` for each overlapping cylinder, in no fixed order and perhaps twice, until
  /// it returns true; returns whether it did.
  template <typename Visitor>
  bool any(const Cylinder& around, Visitor&& stops) const {
    const auto test = [&](std::uint32_t entry, bool /*is_certain*/) {
      const auto& [cylinder, item] = entries_[entry];
      const Vec3 away = cylinder.center - around.center;
      return square(away.x) + square(away.y) <= square(around.radius + cylinder.radius) &&
             std::abs(away.z) <= around.half_height + cylinder.half_height && stops(item);
    };
    return std::ranges::any_of(levels_, [&](const Level& level) {
      return level.centers.any(around.center, around.radius + level.radius,
                               around.half_height + level.half_height, test);
    });
  }

 private:
  struct Entry {
    Cylinder cylinder;
    std::uint32_t item;
  };
  struct Level {
    int exponent = 0;
    // Of its largest cylinders.
    double radius = 0;
    double half_height = 0;
    PointGrid centers{};  ///< Its items are places in `entries_`.
  };

  std::vector<Level> levels_;
  std::vector<Entry> entries_;
};

}  // namespace populace::spawn
