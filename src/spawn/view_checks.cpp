// What can be told of cameras and lamps before the first frame.
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/text.hpp"
#include "geometry/segment.hpp"
#include "scene/contents.hpp"
#include "scene/imaging.hpp"
#include "scene/measures.hpp"
#include "spawn/cameras.hpp"
#include "spawn/looks.hpp"
#include "spawn/sightlines.hpp"
#include "spawn/view.hpp"
#include "spawn/view_points.hpp"

namespace populace::spawn {
namespace {

/// How many places stand for a zone, and the rays along each side of a picture.
constexpr std::uint64_t trials = 256;
constexpr int rays_across = 16;

bool is_constant(const scene::VaryingPoint& point) {
  return std::ranges::none_of(point, &Distribution::varies);
}

void require_floor(const world::World& world, const scene::ZonePoint& point,
                   const scene::Origin& origin) {
  if (!point.height) return;
  const Bounds zone = world.zones()[point.zone].bounds().grown(1e-6);
  const bool has_floor = world.scenery().any(zone, [&](const Face& face) {
    Polygon part(face.corners);
    return face.normal.z > 0 && part.clip(zone, 0) && part.clip(zone, 1) && part.clip(zone, 2);
  });
  if (has_floor) return;
  origin.fail(fmt::format(
      "'height' is measured from the ground, and the zone {} holds none; extend the zone down to "
      "it, or remove 'height' to use the zone's own heights",
      quote(world.scene().description.zones[point.zone].name)));
}

std::optional<Vec3> find_free_place(const world::World& world, const auto& place,
                                    double clearance) {
  const auto* zone = std::get_if<scene::ZonePoint>(&place);
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    const Random random(trial);
    const std::optional<Vec3> point =
        zone != nullptr ? draw_point(world, *zone, random)
                        : draw_point(std::get<scene::VaryingPoint>(place), random);
    if (point && !is_in_scenery(world.scenery(), *point, clearance)) return point;
  }
  return std::nullopt;
}

bool is_clear(const Scenery& scenery, const Vec3& from, const Vec3& to) {
  return !scenery.any_along(
      from, to, [&](const Face& face) { return segment_crosses(face.corners, from, to - from); });
}

/// A roof does not stop the default lights, nor the sky in fast pictures.
bool needs_sky(const scene::Imaging& imaging) {
  return !imaging.look.is_default && imaging.look.lamps.empty() &&
         imaging.render.quality == scene::RenderSettings::Quality::bounced;
}

bool sees_sky(const Scenery& scenery, const Vec3& eye) {
  if (!scenery.bounds().overlaps({eye, eye})) return true;
  const double reach = glm::length(scenery.bounds().size());
  const scene::VaryingPoint upward{{{-1, 1}, {-1, 1}, {0.01, 1}}};
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    const Vec3 way = glm::normalize(draw_point(upward, Random(trial)));
    if (is_clear(scenery, eye, eye + way * reach)) return true;
  }
  return false;
}

/// From the camera through a point of its picture, with a depth of 1.
Vec3 ray_through(const Camera& camera, const Vec2& share) {
  Vec3 ray = to_vec3(camera.rotation[2]);
  for (int axis = 0; axis < 2; ++axis) {
    const double pixel = share[axis] * camera.size[axis] - 0.5;
    ray += to_vec3(camera.rotation[axis]) *
           ((pixel - camera.principal_point[axis]) / camera.focal_length[axis]);
  }
  return ray;
}

bool faces_scenery(const Scenery& scenery, const Camera& camera) {
  const std::array corners = {ray_through(camera, {0, 0}), ray_through(camera, {1, 0}),
                              ray_through(camera, {1, 1}), ray_through(camera, {0, 1})};
  const Vec3 eye = to_vec3(camera.position);
  return scenery.any(scenery.bounds(), [&](const Face& face) {
    Polygon part(Triangle{face.corners[0] - eye, face.corners[1] - eye, face.corners[2] - eye});
    for (int side = 0; side < 4; ++side) {
      if (!part.clip(Linear{glm::cross(corners[side], corners[(side + 1) % 4]), 0})) return false;
    }
    return true;
  });
}

/// Rays find a zone that fills the picture, and points drawn in the zone find a small one.
bool sees_into(const Scenery& scenery, const Camera& camera, const Prism& zone) {
  const Vec3 eye = to_vec3(camera.position);
  const double reach =
      glm::length(zone.bounds().center() - eye) + glm::length(zone.bounds().size());
  for (int row = 0; row < rays_across; ++row) {
    for (int column = 0; column < rays_across; ++column) {
      const Vec3 step =
          ray_through(camera, (Vec2(column, row) + 0.5) / (1.0 * rays_across)) * reach;
      const std::optional<double> entry = segment_entry(zone.bounds(), eye, step);
      if (entry && is_clear(scenery, eye, eye + step * (*entry * (1 - 1e-6)))) return true;
    }
  }
  Random random(0);
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    const Vec2 spot = zone.draw(random);
    const Vec3 point(spot, random.uniform(zone.region().bottom, zone.region().top));
    if (is_in_picture(camera, point) && is_clear(scenery, eye, point)) return true;
  }
  return false;
}

/// Empty when nothing is amiss, or when the camera's view differs from frame to frame.
std::string judge_view(const world::World& world, const scene::CameraRule& rule) {
  const auto* position = std::get_if<scene::VaryingPoint>(&rule.place);
  const auto* point = std::get_if<scene::VaryingPoint>(&rule.aim);
  const auto* zone = std::get_if<scene::ZoneAim>(&rule.aim);
  if (position == nullptr || !is_constant(*position) || rule.yaw.varies() || rule.pitch.varies() ||
      (point != nullptr && !is_constant(*point)) || (zone != nullptr && zone->anywhere) ||
      std::holds_alternative<scene::Subjects>(rule.aim)) {
    return {};
  }
  const Random random(0);
  const Vec3 eye = draw_point(*position, random);
  const Vec3 forward = draw_aim(world, rule, random).value_or(eye + Vec3(0, 1, 0)) - eye;
  if (glm::length(forward) < 1e-6) return "is at the very point that it looks at; move it";
  Camera camera = draw_lens(rule, random);
  camera.position = to_array(eye);
  turn_camera(rule, forward, random, camera);

  std::set<const Prism*> zones;
  for (const world::Population& population : world.populations()) zones.insert(population.zone);
  const bool sees_a_zone = std::ranges::any_of(
      zones, [&](const Prism* other) { return sees_into(world.scenery(), camera, *other); });
  if (!faces_scenery(world.scenery(), camera) && !sees_a_zone) {
    return "faces away from everything, so its images will show the sky alone; turn it";
  }
  if (zones.empty() || sees_a_zone) return {};
  return "sees into no population's zone: it faces elsewhere, or a wall or roof is in the way; "
         "move it, turn it, or 'hide' that part";
}

/// The most subjects that a frame can hold. Infinite where that takes more than counts to tell.
class Headcounts {
 public:
  explicit Headcounts(const scene::LoadedScene& scene) {
    const std::vector<scene::PoolContents> pools = survey_pools(scene.description);
    for (const scene::Population& population : scene.description.populations) {
      const scene::PoolContents& pool = pools[population.pool];
      const bool is_counted =
          !pool.has_groups && !population.anchors && population.counting == scene::Counting::number;
      const auto clusters = population.clusters ? to_count(population.clusters->count.max) : 1;
      of_populations_.push_back(
          is_counted ? double(to_count(population.count.max)) * double(clusters) : infinity);
      for (const std::string& name : classes_of(population, pool)) {
        of_classes_[name] += of_populations_.back();
      }
    }
    for (const scene::ClassedPart& part : scene.imaging->parts) ++of_classes_[part.class_name];
  }

  [[nodiscard]] double of(const scene::Subjects& subjects) const {
    if (subjects.population) return of_populations_[*subjects.population];
    const auto found = of_classes_.find(subjects.class_name);
    return found == of_classes_.end() ? 0 : found->second;
  }

 private:
  std::vector<double> of_populations_;
  std::map<std::string, double> of_classes_;
};

/// Empty unless a population or a class is plainly too small for what the camera must see of it.
std::string judge_sights(const scene::Description& scene, const scene::CameraRule& rule,
                         const Headcounts& headcounts) {
  for (const scene::Sight& sight : rule.must_see) {
    const double most = headcounts.of(sight.subjects);
    if (most >= sight.count) continue;
    const auto& [population, class_name] = sight.subjects;
    return fmt::format("must see {} of {}, which has at most {}, so it will be refused; ask less",
                       with_commas(sight.count),
                       quote(population ? scene.populations[*population].name : class_name),
                       with_commas(to_count(most)));
  }
  return {};
}

std::string judge_lens(const Camera& camera) {
  const auto [x, y] = camera.principal_point;
  if (x >= -0.5 && y >= -0.5 && x <= camera.size[0] && y <= camera.size[1]) return {};
  return fmt::format(
      "has its principal point ({:g}, {:g}) outside its image of {} x {} pixels; give the 'size' "
      "that its 'intrinsics' were measured at",
      x, y, camera.size[0], camera.size[1]);
}

void check_camera(const world::World& world, const scene::CameraRule& rule,
                  const Headcounts& headcounts, Warnings& warnings) {
  const auto* zone = std::get_if<scene::ZonePoint>(&rule.place);
  if (zone != nullptr) require_floor(world, *zone, rule.origin);
  std::string fault;
  if (const std::optional<Vec3> eye = find_free_place(world, rule.place, rule.clearance)) {
    fault = judge_sights(world.scene().description, rule, headcounts);
    if (fault.empty()) fault = judge_lens(draw_lens(rule, Random(0)));
    if (fault.empty()) fault = judge_view(world, rule);
    if (fault.empty() && needs_sky(*world.scene().description.imaging) &&
        !sees_sky(world.scenery(), *eye)) {
      fault =
          "is indoors, where sun and sky do not reach; add 'lamps' under 'lights', 'hide' the "
          "roof, or remove 'lights' to have the hall lit from above";
    }
  } else if (zone != nullptr) {
    fault =
        "finds no place that is clear of the environment; change its 'zone', 'height' or "
        "'clearance'";
  } else {
    fault = "is inside the environment or against a surface, so it will be refused; move it";
  }
  if (fault.empty()) return;
  warnings.push_back(
      rule.origin.describe(fmt::format("the camera {} {}", quote(rule.name), fault)));
}

void check_lamps(const world::World& world, const scene::LampRule& rule, Warnings& warnings) {
  if (const auto* zone = std::get_if<scene::ZonePoint>(&rule.place)) {
    require_floor(world, *zone, rule.origin);
  }
  const auto* array = std::get_if<scene::LampArray>(&rule.place);
  if (array == nullptr) {
    if (find_free_place(world, rule.place, 0)) return;
    return warnings.push_back(rule.origin.describe(
        "the lamp is inside the environment or against a surface, which may shade it; move it"));
  }
  const std::uint32_t count = array->count[0] * array->count[1];
  std::vector<Vec3> buried;
  for (std::uint32_t number = 0; number < count; ++number) {
    const Vec3 place = place_in(*array, number);
    if (is_in_scenery(world.scenery(), place, 0)) buried.push_back(place);
  }
  if (buried.empty()) return;
  warnings.push_back(rule.origin.describe(fmt::format(
      "{} of these {} would be inside the environment or against a surface, which may shade "
      "them; move them, starting with the one at [{}]",
      with_commas(buried.size()), counted(count, "lamp"), scene::describe(buried.front()))));
}

}  // namespace

void check_view(const world::World& world, Warnings& warnings) {
  const scene::Imaging& imaging = *world.scene().description.imaging;
  const Headcounts headcounts(world.scene());
  for (const scene::CameraRule& rule : imaging.cameras) {
    check_camera(world, rule, headcounts, warnings);
  }
  for (const scene::LampRule& rule : imaging.look.lamps) check_lamps(world, rule, warnings);
}

}  // namespace populace::spawn
