#include "world/walkable_area.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include "core/text.hpp"

namespace populace::world {
namespace {

/// How far routes from `reachable_from` may stray, and how far above and below the zone to look.
constexpr double detour = 50;
/// How far a patch's estimated height may be from the ground's, on level ground.
constexpr double height_slack = 0.1;

/// The part of the environment that the navmesh must cover.
Bounds area_for(const scene::NavmeshDomain& domain, const Prism& zone, const Bounds& environment) {
  Bounds area = zone.bounds();
  if (domain.reachable_from) area.add(*domain.reachable_from);
  const Vec3 margin(Vec2(std::max(domain.reach, domain.reachable_from ? detour : 0)), detour);
  return {glm::clamp(area.min - margin, environment.min, environment.max),
          glm::clamp(area.max + margin, environment.min, environment.max)};
}

/// Exact for a box; for other zones, sampled the same way every time.
double area_inside(const Prism& zone, const TriangleSampler& patches) {
  constexpr int samples = 20'000;
  if (zone.region().shape == Region::Shape::box || patches.area() == 0) return patches.area();
  Random random(0);
  int inside = 0;
  for (int i = 0; i < samples; ++i) inside += zone.contains(plan(patches.draw(random))) ? 1 : 0;
  return patches.area() * inside / samples;
}

std::uint32_t island_at(const scene::NavmeshDomain& domain,
                        const std::vector<WalkablePatch>& patches) {
  const Vec3& start = *domain.reachable_from;
  Vec3 nearest(infinity);
  std::uint32_t island = 0;
  for (const WalkablePatch& patch : patches) {
    const Vec3 point = nearest_in_plan(patch.corners, plan(start));
    if (glm::distance(point, start) >= glm::distance(nearest, start)) continue;
    nearest = point;
    island = patch.island;
  }
  if (glm::distance(plan(nearest), plan(start)) <= domain.radius + 0.5 &&
      std::abs(nearest.z - start.z) <= domain.height) {
    return island;
  }
  domain.reachable_from_origin.fail(fmt::format(
      "the agent cannot stand at [{}, {}, {}]; {}", start.x, start.y, start.z,
      patches.empty()
          ? "nothing near is navigable, so check radius, height, max_slope and the meshes' 'up'"
          : fmt::format("the nearest navigable point is [{:.2f}, {:.2f}, {:.2f}]", nearest.x,
                        nearest.y, nearest.z)));
}

}  // namespace

WalkableArea NavmeshBaker::bake(const scene::Population& population, const Prism& zone) {
  const auto& domain = std::get<scene::NavmeshDomain>(population.domain);
  WalkableArea result{{domain.radius, domain.height, domain.step, population.max_slope}, {}, {}};
  if (scenery_.bounds().empty()) return result;

  const Bounds area = area_for(domain, zone, scenery_.bounds());
  const double cell = domain.cell.value_or(choose_navmesh_cell(result.agent, area));
  if (count_navmesh_cells(area, cell) > most_navmesh_cells) {
    population.domain_origin.fail(fmt::format(
        "a navmesh over {:.0f} x {:.0f} m in cells of {:.3g} m is above the limit of {} cells; use "
        "a smaller zone, or a larger 'cell'",
        area.size().x, area.size().y, cell,
        with_commas(static_cast<std::uint64_t>(most_navmesh_cells))));
  }
  if (domain.radius > cell * most_navmesh_cells_per_radius) {
    population.domain_origin.fail(
        fmt::format("a 'cell' of {} m is too fine for a radius of {} m; use at least {}", cell,
                    domain.radius, domain.radius / most_navmesh_cells_per_radius));
  }

  const auto& all = [&]() -> const std::vector<WalkablePatch>& {
    try {
      return patches(result.agent, cell, area);
    } catch (const RunError& error) {
      population.domain_origin.fail(error.what());
    }
  }();
  const std::uint32_t island = domain.reachable_from ? island_at(domain, all) : 0;
  std::vector<Triangle> within_heights;
  for (const WalkablePatch& patch : all) {
    Polygon part(patch.corners);
    if (domain.reachable_from && patch.island != island) continue;
    if (!part.clip(zone.bounds().grown(height_slack), 2)) continue;
    for (std::size_t i = 2; i < part.size(); ++i) {
      within_heights.push_back({part[0], part[i - 1], part[i]});
    }
    if (part.clip(zone.bounds(), 0) && part.clip(zone.bounds(), 1)) {
      result.sampler.add(part.corners());
    }
  }
  result.projector = PlanProjector(std::move(within_heights));
  result.area = area_inside(zone, result.sampler);
  return result;
}

const std::vector<WalkablePatch>& NavmeshBaker::patches(const Agent& agent, double cell,
                                                        const Bounds& area) {
  for (const Built& built : built_) {
    if (built.agent == agent && built.cell == cell && built.area.min == area.min &&
        built.area.max == area.max) {
      return built.patches;
    }
  }
  built_.push_back({agent, cell, area, build_navmesh(scenery_, agent, cell, area)});
  return built_.back().patches;
}

}  // namespace populace::world
