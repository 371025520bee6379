#pragma once

#include "core/json_writer.hpp"
#include "studio/bundle.hpp"
#include "world/world.hpp"

// What shows a scene's rules on its ground: zones, paths and navmeshes.
namespace populace::studio {

/// The height at which to draw what lies at a point in plan.
class Ground {
 public:
  Ground(const Scenery& scenery, const Prism& zone);

  /// Of the first surface from the zone's top, or where there is none `level`.
  [[nodiscard]] Vec3 under(const Vec2& point) const;
  /// The median over the zone.
  [[nodiscard]] double level() const { return level_; }

 private:
  [[nodiscard]] std::optional<double> height_at(const Vec2& point) const;

  const Scenery& scenery_;
  const Prism& zone_;
  double level_;
};

/// One for each of the world's zones.
std::vector<Ground> grounds_of(const world::World& world);

/// Writes the fields "zones", "paths" and "navmeshes".
void write_guides(JsonWriter& json, Bundle& bundle, const world::World& world,
                  const std::vector<Ground>& grounds);

}  // namespace populace::studio
