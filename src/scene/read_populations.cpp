#include <set>

#include <fmt/core.h>

#include "scene/compatibility.hpp"
#include "scene/numbers.hpp"
#include "scene/sections.hpp"
#include "scene/values.hpp"
#include "scene/words.hpp"

namespace populace::scene {
namespace {

using Turn = Orientation::Mode;

std::vector<std::size_t> read_exclusions(const Field& field, std::size_t own, const Names& zones) {
  std::vector<std::size_t> excluded;
  std::set<std::size_t> seen;
  for (const Field& item : one_or_many(field)) {
    const std::size_t zone = zones.find(item);
    if (zone == own) {
      item.fail(item.shown() + " is the population's own zone, so nothing could be placed; " +
                "exclude another zone");
    }
    if (seen.insert(zone).second) excluded.push_back(zone);
  }
  return excluded;
}

/// `everywhere` is the zone of a population that needs none.
void read_place(const Field& field, const Names& zones, std::size_t everywhere,
                Population& population) {
  if (field.find("zone") || (!field.find("anchor") && !field.find("place"))) {
    const Field zone = field.get("zone", "NAME");
    population.zone = zones.find(zone);
    population.zone_origin = origin_of(zone);
  } else {
    population.zone = everywhere;
    population.zone_origin = origin_of(field);
  }
  if (const auto exclude = field.find("exclude")) {
    population.exclude = read_exclusions(*exclude, population.zone, zones);
  }
  if (const auto ground = field.find("ground")) {
    population.ground = read_patterns(*ground);
    if (population.ground.empty()) {
      ground->fail("the list is empty; name an item, or remove the key to allow any ground");
    }
  }
  read_optional(field, "max_slope", population.max_slope, {0, 90});
}

Spacing read_spacing(const Field& field) {
  if (!field.is(Node::Kind::map))
    field.fail_expecting("a map, such as {mode: center, distance: 1}");
  field.allow_keys({"mode", "distance"});
  Spacing spacing;
  read_optional(field, "mode", spacing.mode, words::spacing_modes);
  spacing.distance = field.get("distance", "0.5").number(distances);
  return spacing;
}

void read_grounding(const Field& field, Population& population, Warnings& warnings) {
  read_optional(field, "grounding", population.grounding, words::groundings);
  read_optional(field, "support_tolerance", population.support_tolerance, distances);
  read_optional(field, "sink", population.sink, distances);
  read_optional(field, "overhang", population.overhang, distances);
  if (population.grounding != Grounding::pivot) return;
  if (population.sink > 0) {
    field.get("sink").fail(
        fmt::format("{} has no meaning with 'grounding: pivot'; remove it, or use bounds_bottom",
                    population.sink));
  }
  if (const auto tolerance = field.find("support_tolerance")) {
    warnings.push_back(tolerance->describe(
        "'grounding: pivot' makes no test of support, so this has no effect; remove it"));
  }
}

Orientation read_turn(const Field& field, const Names& zones) {
  Orientation orientation;
  if (!field.is(Node::Kind::map)) {
    orientation.mode = static_cast<Turn>(field.choice(words::orientations));
    if (orientation.mode == Turn::fixed) field.fail("'fixed' needs angles: {fixed: [x, y, z]}");
    if (orientation.mode == Turn::face_target) {
      field.fail("'face_target' needs a zone: {face_target: ZONE}");
    }
    return orientation;
  }
  for (const std::string_view key : {"yaw", "tilt"}) {
    refuse_key(field, key, "this is a key of the population; move it beside 'orientation'");
  }
  for (const std::string_view word : words::orientations) {
    if (word == "fixed" || word == "face_target") continue;
    refuse_key(field, word, fmt::format("it takes no options; write 'orientation: {}'", word));
  }
  field.allow_keys({"fixed", "face_target"});
  const Field value = one_of(field, {"fixed", "face_target"});
  if (value.key() == "fixed") {
    orientation.mode = Turn::fixed;
    orientation.euler = read_vec3(value, angles);
  } else {
    orientation.mode = Turn::face_target;
    orientation.target = zones.find(value);
  }
  return orientation;
}

bool read_tilt(const Field& field, Turn turn) {
  const bool tilt = field.boolean();
  if (!tilt && turn == Turn::align_surface_normal) {
    field.fail("false contradicts align_surface_normal, which always tilts; remove it");
  }
  if (tilt && (turn == Turn::preserve || turn == Turn::fixed || turn == Turn::random_euler)) {
    field.fail(fmt::format(
        "true has no meaning with the orientation '{}'{}; remove it, or use upright_random_yaw, "
        "spline_tangent, face_target or align_surface_normal",
        words::spell(turn, words::orientations),
        turn == Turn::preserve ? ", the default with 'place'" : ""));
  }
  return tilt;
}

Turn default_turn(const Field& field, const Population& population) {
  if (const auto facing =
          population.clusters ? field.get("clusters").find("facing") : std::nullopt) {
    refuse_key(field, "orientation",
               "the clusters' 'facing' is an orientation too; keep one of them");
    return facing->choice(words::facings) == 0 ? Turn::face_anchor : Turn::face_away;
  }
  if (relation_as<RowsDomain>(population) != nullptr ||
      relation_as<SocketDomain>(population) != nullptr) {
    return Turn::follow_anchor;
  }
  const auto* spline = std::get_if<SplineDomain>(&population.domain);
  if (spline != nullptr &&
      (spline->sampling == SplineDomain::Sampling::queue || !spline->lanes.empty())) {
    return Turn::spline_tangent;
  }
  return population.spots.empty() ? Turn::upright_random_yaw : Turn::preserve;
}

Orientation read_orientation(const Field& field, const Population& population, const Names& zones) {
  Orientation orientation;
  orientation.mode = default_turn(field, population);
  if (const auto turn = field.find("orientation")) orientation = read_turn(*turn, zones);
  if (const auto yaw = field.find("yaw")) orientation.yaw = read_distribution(*yaw, angles);
  const auto tilt = field.find("tilt");
  orientation.tilt =
      tilt ? read_tilt(*tilt, orientation.mode) : orientation.mode == Turn::align_surface_normal;
  return orientation;
}

void warn_of_idle_reverse(const Population& population, Warnings& warnings) {
  const auto* spline = std::get_if<SplineDomain>(&population.domain);
  const Turn turn = population.orientation.mode;
  if (spline == nullptr || turn == Turn::spline_tangent ||
      std::ranges::none_of(spline->lanes, &SplineDomain::Lane::reverse)) {
    return;
  }
  warnings.push_back(population.domain_origin.describe(
      fmt::format("a lane's 'reverse' has no effect with the orientation '{}'; remove it, or use "
                  "spline_tangent",
                  words::spell(turn, words::orientations))));
}

/// How far above or below its level a grid's surface may be.
constexpr double level_reach = 0.25;

void check_levels(const Field& field, const Population& population, const Description& scene) {
  const auto* grid = std::get_if<GridDomain>(&population.domain);
  if (grid == nullptr) return;
  const Region& zone = scene.zones[population.zone].region;
  for (const double level : grid->levels) {
    if (level >= zone.bottom - level_reach && level <= zone.top + level_reach) continue;
    field.get("domain").get("grid").get("levels").fail(fmt::format(
        "{} is outside the zone, which reaches from {} to {}; remove it, or extend the zone", level,
        zone.bottom, zone.top));
  }
}

Population read_population(const Field& field, Names& names, const Definitions& defined,
                           const Description& scene, Warnings& warnings) {
  refuse_key(field, "group", "a group is drawn from a pool; add the entry {group: NAME} to one");
  field.allow_keys(
      {"name",           "class",     "pool",        "zone",     "exclude",   "ground",
       "domain",         "count",     "max_slope",   "spacing",  "grounding", "support_tolerance",
       "sink",           "collision", "orientation", "yaw",      "tilt",      "attempts",
       "representation", "spread",    "anchor",      "clusters", "place",     "permanent",
       "unique",         "alike",     "overhang"});
  Population population;
  population.name = names.add(field.get("name", "crates"));
  const auto class_name = field.find("class");
  population.class_name = class_name ? read_text(*class_name) : population.name;
  population.pool = defined.pools.find(field.get("pool", "NAME"));
  read_place(field, defined.zones, scene.zones.size(), population);
  read_layout(field, defined, population);

  if (const auto spacing = field.find("spacing")) population.spacing = read_spacing(*spacing);
  read_grounding(field, population, warnings);
  read_optional(field, "collision", population.collision, words::collisions);
  population.orientation = read_orientation(field, population, defined.zones);
  read_optional(field, "attempts", population.attempts, most_attempts);
  read_optional(field, "representation", population.representation, representation_names);
  check_compatibility(field, population, defined.contents[population.pool]);
  check_levels(field, population, scene);
  warn_of_idle_reverse(population, warnings);
  return population;
}

Zone everywhere(Names& zones) {
  Region region;
  region.outline = {
      {-farthest, -farthest}, {farthest, -farthest}, {farthest, farthest}, {-farthest, farthest}};
  region.bottom = -farthest;
  region.top = farthest;
  return {zones.add_default("everywhere"), region, true};
}

}  // namespace

void read_populations(const Field& list, Definitions& defined, Description& scene,
                      Warnings& warnings) {
  if (!list.is(Node::Kind::list)) {
    list.fail_expecting("a list, such as [{name: cones, pool: cones, zone: bay, count: 10}]");
  }
  Names names("population");
  for (const Field& field : list.items()) {
    scene.populations.push_back(read_population(field, names, defined, scene, warnings));
  }
  if (std::ranges::count(scene.populations, scene.zones.size(), &Population::zone) > 0) {
    scene.zones.push_back(everywhere(defined.zones));
  }
}

}  // namespace populace::scene
