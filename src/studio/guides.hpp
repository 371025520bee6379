#pragma once

#include "core/json_writer.hpp"
#include "studio/bundle.hpp"
#include "world/world.hpp"

// What shows a scene's rules on its ground: zones, paths and navmeshes.
namespace populace::studio {

/// The height at which to draw what lies at a point in plan.
class Ground {
 public:
  /// Takes the first surface from the top, or for `is_everywhere` from the bottom: the top of
  /// everywhere is a roof.
  Ground(const Scenery& scenery, const Prism& zone, bool is_everywhere);

  /// At `level` where the zone has no surface.
  [[nodiscard]] Vec3 under(const Vec2& point) const;
  /// The median over the zone.
  [[nodiscard]] double level() const { return level_; }

 private:
  [[nodiscard]] std::optional<double> height_at(const Vec2& point) const;

  const Scenery& scenery_;
  const Prism& zone_;
  bool is_from_bottom_;
  double level_;
};

/// One for each of the world's zones.
std::vector<Ground> grounds_of(const world::World& world);

/// Writes the fields "zones", "paths" and "navmeshes".
void write_guides(JsonWriter& json, Bundle& bundle, const world::World& world,
                  const std::vector<Ground>& grounds);

}  // namespace populace::studio
