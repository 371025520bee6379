#include "studio/guides.hpp"

#include <algorithm>

namespace populace::studio {
namespace {

constexpr int level_samples = 31;

void write_zone(JsonWriter& json, const scene::Zone& zone, const Ground& ground) {
  json.begin_object().field("name", zone.name).field("top", zone.region.top);
  json.field("level", ground.level()).end();
}

void write_path(JsonWriter& json, const scene::Population& rules, const Path& path,
                const Ground& ground) {
  const auto& points = std::get<scene::SplineDomain>(rules.domain).points;
  json.begin_object().field("population", rules.name).key("points").begin_list();
  for (const Vec3& point : points) json.value(ground.under(point));
  json.end().key("curve").begin_list();
  const std::size_t steps = std::clamp<std::size_t>(24 * points.size(), 200, 20'000);
  for (std::size_t step = 0; step <= steps; ++step) {
    json.value(ground.under(path.at(path.length() * (double(step) / double(steps))).point));
  }
  json.end().end();
}

stage::Drawable navmesh_drawable(const world::WalkableArea& area, const Vec3& origin) {
  stage::Surface surface;
  for (const Triangle& triangle : area.sampler.triangles()) {
    for (const Vec3& corner : triangle) {
      const Vec3 point = corner - origin;
      surface.indices.push_back(surface.positions.size());
      surface.positions.push_back({float(point.x), float(point.y), float(point.z)});
    }
  }
  return {"", {std::move(surface)}};
}

}  // namespace

Ground::Ground(const Scenery& scenery, const Prism& zone, bool is_everywhere)
    : scenery_(scenery),
      zone_(zone),
      is_from_bottom_(is_everywhere),
      level_(std::clamp(0.0, zone.region().bottom, zone.region().top)) {
  std::vector<double> heights;
  Random random(0);
  for (int sample = 0; sample < level_samples; ++sample) {
    if (const auto height = height_at(zone.draw(random))) heights.push_back(*height);
  }
  std::ranges::sort(heights);
  if (!heights.empty()) level_ = heights[(heights.size() - 1) / 2];
}

std::optional<double> Ground::height_at(const Vec2& point) const {
  std::optional<double> first;
  const auto visit = [&](const Landing& landing) {
    if (!first || (landing.point.z < *first) == is_from_bottom_) first = landing.point.z;
  };
  scenery_.for_each_landing(point, zone_.region().bottom, zone_.region().top, visit);
  return first;
}

Vec3 Ground::under(const Vec2& point) const { return {point, height_at(point).value_or(level_)}; }

std::vector<Ground> grounds_of(const world::World& world) {
  std::vector<Ground> grounds;
  for (const scene::Zone& zone : world.scene().description.zones) {
    grounds.emplace_back(world.scenery(), world.zones()[grounds.size()], zone.is_everywhere);
  }
  return grounds;
}

void write_guides(JsonWriter& json, Bundle& bundle, const world::World& world,
                  const std::vector<Ground>& grounds) {
  const std::vector<scene::Zone>& zones = world.scene().description.zones;
  json.key("zones").begin_list();
  for (std::size_t zone = 0; zone < zones.size(); ++zone) {
    if (!zones[zone].is_everywhere) write_zone(json, zones[zone], grounds[zone]);
  }
  json.end().key("paths").begin_list();
  for (const world::Population& population : world.populations()) {
    const auto* path = std::get_if<Path>(&population.domain);
    if (path != nullptr)
      write_path(json, *population.rules, *path, grounds[population.rules->zone]);
  }
  json.end().key("navmeshes").begin_list();
  for (const world::Population& population : world.populations()) {
    const auto* area = std::get_if<world::WalkableArea>(&population.domain);
    if (area == nullptr || area->sampler.triangles().empty()) continue;
    json.begin_object().field("population", population.rules->name);
    json.field("model", bundle.add(pack(navmesh_drawable(*area, world.scene().local_origin))))
        .end();
  }
  json.end();
}

}  // namespace populace::studio
