#include "scene/reader.hpp"

#include <fmt/core.h>

#include "core/format_version.hpp"
#include "core/text.hpp"
#include "scene/imaging_sections.hpp"
#include "scene/limits.hpp"
#include "scene/order.hpp"
#include "scene/sections.hpp"
#include "scene/values.hpp"

namespace populace::scene {
namespace {

/// Each of the two refers to the other.
void read_pools_and_groups(const Field& root, Definitions& defined, Description& scene) {
  const auto groups = find_section(root, "groups");
  if (groups) {
    if (!groups->is(Node::Kind::map)) {
      groups->fail_expecting(
          "a map, such as {desk: [{pool: tables}, {pool: chairs, offset: [0, -1]}]}");
    }
    for (const Field& group : groups->members()) defined.groups.add_key(group);
  }
  if (const auto map = find_section(root, "pools")) scene.pools = read_pools(*map, defined);
  defined.contents = survey_pools(scene);
  if (!groups) return;
  scene.groups = read_groups(*groups, defined);
  check_drawn_groups(scene);
  defined.contents = survey_pools(scene);
}

void tie_populations(const Field& root, const Definitions& defined, Description& scene) {
  const Classes classes(scene, defined.contents);
  if (const auto list = find_section(root, "populations")) resolve_anchors(*list, classes, scene);
  if (const auto list = find_section(root, "distances")) {
    scene.distances = read_distances(*list, classes);
  }
  scene.order = find_order(scene, classes);
  check_distances(scene, defined.contents);
}

void check_totals(const Field& root, const Description& scene) {
  if (scene.populations.empty()) return;
  if (scene.environment.empty()) {
    root.find("environment")
        .value_or(root)
        .fail(
            "there is nothing to stand on; add an item to 'environment', such as "
            "{name: floor, box: {min: [0, 0, -0.2], max: [10, 10, 0]}}");
  }
  if (scene.populations.size() * scene.environment.size() > most_ground_choices) {
    root.get("populations")
        .fail_at_key(fmt::format(
            "{} populations times {} environment items is above the limit of {}; join items "
            "into one mesh",
            with_commas(scene.populations.size()), with_commas(scene.environment.size()),
            with_commas(most_ground_choices)));
  }
}

}  // namespace

Description read_description(const Field& root, const std::filesystem::path& folder,
                             Warnings& warnings) {
  if (!root.is(Node::Kind::map)) {
    root.fail(fmt::format("expected a scene, found {}; 'populace init' writes one to start from",
                          root.shown()));
  }
  check_version(root, 1);
  root.allow_keys({"$schema", "version", "seed", "environment", "pools", "zones", "populations",
                   "groups", "distances", "cameras", "lights", "looks", "render", "labels",
                   "classes"});
  // After the keys, since a misspelt 'version' is best shown as unknown.
  static_cast<void>(root.get("version", "1"));

  Description scene;
  Definitions defined;
  scene.folder = folder;
  if (const auto seed = root.find("seed")) scene.seed = seed->whole(0, UINT64_MAX);
  if (const auto list = find_section(root, "environment")) {
    scene.environment = read_environment(*list);
  }
  read_pools_and_groups(root, defined, scene);
  if (const auto map = find_section(root, "zones")) scene.zones = read_zones(*map, defined.zones);
  if (const auto list = find_section(root, "populations")) {
    read_populations(*list, defined, scene, warnings);
  }
  tie_populations(root, defined, scene);
  check_totals(root, scene);
  scene.imaging = std::make_shared<const Imaging>(read_imaging(root, defined, scene, warnings));
  return scene;
}

}  // namespace populace::scene
