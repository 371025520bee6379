#include "world/world.hpp"

#include <fmt/core.h>

#include "core/elementary.hpp"
#include "core/rotation.hpp"
#include "core/text.hpp"
#include "scene/parts.hpp"
#include "world/prospects.hpp"

namespace populace::world {
namespace {

std::vector<Scenery::Item> scenery_items(const scene::LoadedScene& scene) {
  std::vector<Scenery::Item> items;
  for (std::size_t i = 0; i < scene.environment.size(); ++i) {
    const scene::EnvironmentItem& item = scene.description.environment[i];
    // A height map is a sheet, and large: spare it the search for solids.
    const bool is_sheet = std::holds_alternative<scene::HeightMapSource>(item.model.source);
    items.push_back({&scene.environment[i], is_sheet && !item.solid ? false : item.solid});
  }
  return items;
}

Lattice fit_lattice(const scene::GridDomain& grid, const Population& population) {
  const scene::Origin& origin = population.rules->domain_origin;
  std::optional<Lattice> lattice = Lattice::fit(population.zone->region(), grid.cell, grid.angle);
  if (!lattice) {
    origin.fail(fmt::format(
        "cells of {} x {} m make a grid above the limit of {} cells or {} rows; use larger cells, "
        "or a smaller zone",
        grid.cell.x, grid.cell.y, with_commas(Lattice::most_cells),
        with_commas(Lattice::most_rows)));
  }
  if (lattice->size() == 0) {
    origin.fail(fmt::format(
        "no cell of {} x {} m has its centre in the zone; use smaller cells, or a larger zone",
        grid.cell.x, grid.cell.y));
  }
  return std::move(*lattice);
}

std::uint64_t count_steps(const scene::SplineDomain& spline, const Path& path,
                          const scene::Origin& origin) {
  const double steps = std::floor(path.length() / spline.step + 1e-9);
  if (steps >= Lattice::most_cells) {
    origin.fail(fmt::format("a step of {} m makes more than {} places; use a longer step",
                            spline.step, with_commas(Lattice::most_cells)));
  }
  return static_cast<std::uint64_t>(spline.closed ? std::max(steps, 1.0) : steps + 1);
}

}  // namespace

class World::Baker {
 public:
  Baker(World& world, const scene::LoadedScene& scene)
      : world_(world), scene_(scene), navmeshes_(world.scenery_) {}

  void bake(const scene::DistanceRule& rule) {
    const auto list = [&](const std::string& name, double distance) {
      return world_.classes_[name].listed_in.emplace_back(
          ClassRules::Use{world_.class_lists_++, distance, rule.by_footprint});
    };
    ClassRules& first = world_.classes_[rule.first];
    if (rule.max) first.near_to.push_back(list(rule.second, *rule.max));
    if (!rule.min) return;
    first.away_from.push_back(list(rule.second, *rule.min));
    if (rule.first == rule.second) return;
    world_.classes_[rule.second].away_from.push_back(list(rule.first, *rule.min));
  }

  Population bake(std::size_t index) {
    const scene::Population& rules = scene_.description.populations[index];
    Population population;
    population.rules = &rules;
    population.pool = &pool(rules.pool, rules.orientation.euler);
    population.zone = &world_.zones_[rules.zone];
    for (const std::size_t zone : rules.exclude)
      population.excluded.push_back(&world_.zones_[zone]);
    population.ground = &scene_.ground[index];
    population.open_floor = &open_floor_of(population);
    population.least_normal =
        std::max(portable::sincos_degrees(rules.max_slope).cosine - 1e-9, 1e-6);
    population.steepest_rise = portable::tan_degrees(std::min(rules.max_slope, 89.0));
    population.target = world_.zones_[rules.orientation.target].center();
    population.zone_center = population.zone->center();
    bake_domain(population);
    if (population.places > Lattice::most_cells) {
      rules.domain_origin.fail(
          fmt::format("there are more than {} places; use fewer levels or lanes",
                      with_commas(Lattice::most_cells)));
    }
    population.class_rules = &world_.classes_[rules.class_name];
    population.density_image = &scene_.density_images[index];
    for (const scene::PartAnchor& anchor : scene_.part_anchors[index]) {
      const Mesh& mesh = scene_.environment[anchor.item];
      population.fixtures.push_back({&anchor, &mesh, scene::box_around(anchor, mesh)});
    }
    population.least_area = least_area(population);
    population.room = estimate_room(population, world_.scenery_.bounds());
    return population;
  }

 private:
  const OpenFloor& open_floor_of(const Population& population) {
    const OpenFloor*& last = open_floors_[population.zone];
    if (last == nullptr || !last->has_ground(*population.ground)) {
      last =
          &world_.open_floors_.emplace_back(world_.scenery_, *population.zone, *population.ground);
    }
    return *last;
  }

  void bake_domain(Population& population) {
    const scene::Population& rules = *population.rules;
    if (const auto* grid = std::get_if<scene::GridDomain>(&rules.domain)) {
      population.places =
          population.domain.emplace<Lattice>(fit_lattice(*grid, population)).size() *
          std::max<std::size_t>(grid->levels.size(), 1);
    } else if (const auto* spline = std::get_if<scene::SplineDomain>(&rules.domain)) {
      const Path& path =
          population.domain.emplace<Path>(spline->points, spline->smooth, spline->closed);
      if (spline->sampling == scene::SplineDomain::Sampling::step) {
        population.places = count_steps(*spline, path, rules.domain_origin) *
                            std::max<std::size_t>(spline->lanes.size(), 1);
      }
    } else if (std::holds_alternative<scene::NavmeshDomain>(rules.domain)) {
      population.domain = navmeshes_.bake(rules, *population.zone);
    }
  }

  const Pool& pool(std::size_t index, const Vec3& euler) {
    const Pool*& known = pools_[{index, to_array(euler)}];
    if (known != nullptr) return *known;
    Pool& pool = world_.pools_.emplace_back();
    pool.source = &scene_.description.pools[index];
    for (std::size_t i = 0; i < pool.source->assets.size(); ++i) {
      const scene::Asset& asset = pool.source->assets[i];
      const scene::LoadedAsset& loaded = scene_.assets[index][i];
      Entry entry{&asset, nullptr, nullptr, loaded.people.get(), loaded.figures.get()};
      if (asset.group) entry.group = &group(*asset.group);
      if (loaded.mesh) {
        Shape& shape =
            world_.shapes_.emplace_back(*loaded.mesh, loaded.scale, euler_rotation(euler));
        shape.fittings = &loaded.fittings;
        entry.shape = &shape;
      }
      pool.entries.push_back(entry);
      pool.weights.add(asset.weight);
    }
    known = &pool;
    return pool;
  }

  const Group& group(std::size_t index) {
    const Group*& known = groups_[index];
    if (known != nullptr) return *known;
    Group& group = world_.groups_.emplace_back();
    group.source = &scene_.description.groups[index];
    for (const scene::Member& member : group.source->members) {
      group.pools.push_back(member.pool ? &pool(*member.pool, Vec3(0)) : nullptr);
      group.classes.push_back(member.class_name.empty() ? nullptr
                                                        : &world_.classes_[member.class_name]);
    }
    known = &group;
    return group;
  }

  using Angles = std::array<double, 3>;

  World& world_;
  const scene::LoadedScene& scene_;
  NavmeshBaker navmeshes_;
  std::map<const Prism*, const OpenFloor*> open_floors_;
  std::map<std::pair<std::size_t, Angles>, const Pool*> pools_;
  std::map<std::size_t, const Group*> groups_;
};

World::World(const scene::LoadedScene& scene, Warnings& warnings)
    : scene_(scene), scenery_(scenery_items(scene)), order_(scene.description.order) {
  for (const scene::Zone& zone : scene.description.zones) zones_.emplace_back(zone.region);
  Baker baker(*this, scene);
  for (const scene::DistanceRule& rule : scene.description.distances) baker.bake(rule);
  for (std::size_t index = 0; index < scene.description.populations.size(); ++index) {
    populations_.push_back(baker.bake(index));
    warn_of_poor_prospects(populations_.back(), scenery_, warnings);
  }
}

}  // namespace populace::world
