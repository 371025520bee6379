#include "spawn/neighbour_grid.hpp"

namespace populace::spawn {
namespace {

constexpr double smallest_radius = 1e-3;

/// Between one and a half and three diameters, where a query reads two or three cells each way.
double cell_width(int exponent) { return std::ldexp(6.0, exponent); }

}  // namespace

void NeighbourGrid::clear() {
  if (entries_.empty()) return;
  entries_.clear();
  for (Level& level : levels_) {
    level.radius = level.half_height = 0;
    level.centers.reset(cell_width(level.exponent));
  }
}

void NeighbourGrid::insert(const Cylinder& cylinder, std::uint32_t item) {
  const int exponent = std::ilogb(
      std::max({cylinder.radius, cylinder.half_height / PointGrid::tallness, smallest_radius}));
  auto level = std::ranges::find(levels_, exponent, &Level::exponent);
  if (level == levels_.end()) {
    level = levels_.insert(level, {exponent});
    level->centers.reset(cell_width(exponent));
  }
  level->radius = std::max(level->radius, cylinder.radius);
  level->half_height = std::max(level->half_height, cylinder.half_height);
  level->centers.insert(cylinder.center, entries_.size());
  entries_.push_back({cylinder, item});
}

}  // namespace populace::spawn
