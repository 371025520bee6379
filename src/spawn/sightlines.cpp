#include "spawn/sightlines.hpp"

#include "core/rotation.hpp"
#include "geometry/segment.hpp"
#include "scene/imaging.hpp"
#include "spawn/ledger.hpp"
#include "spawn/view_points.hpp"

namespace populace::spawn {
namespace {

constexpr int probes = 9;
/// A crowd behind a wall is given up after this many of its nearest.
constexpr std::uint32_t most_hidden = 1'000;
/// For so few points, a look at every placement is quicker than building their tree.
constexpr int most_scans = 8;

double distance_to(const OrientedBox& box, const Vec3& point) {
  return glm::length(glm::max(glm::abs((point - box.center) * box.axes) - box.half, 0.0));
}

/// The middle, and then the points halfway from it to each corner.
Vec3 probe(const OrientedBox& box, int number) {
  return number == 0 ? box.center : box.center + box.corner_offset(number - 1) * 0.5;
}

}  // namespace

Vec3 seen_from(const Camera& camera, const Vec3& point) {
  const Vec3 offset = point - to_vec3(camera.position);
  return {glm::dot(to_vec3(camera.rotation[0]), offset),
          glm::dot(to_vec3(camera.rotation[1]), offset),
          glm::dot(to_vec3(camera.rotation[2]), offset)};
}

bool is_in_picture(const Camera& camera, const Vec3& point) {
  const Vec3 seen = seen_from(camera, point);
  const auto is_within = [&](int axis) {
    const double pixel =
        camera.focal_length[axis] * seen[axis] / seen.z + camera.principal_point[axis];
    return pixel >= -0.5 && pixel <= camera.size[axis] - 0.5;
  };
  return seen.z > 0 && is_within(0) && is_within(1);
}

bool Sightlines::holds_for(const Subject& subject, double share, const auto& counts) {
  const int needed = std::max(static_cast<int>(std::ceil(share * probes - 1e-9)), 1);
  int passed = 0;
  for (int number = 0; passed < needed && passed + probes - number >= needed; ++number) {
    passed += counts(probe(subject.box, number)) ? 1 : 0;
  }
  return passed >= needed;
}

bool Sightlines::any_box(std::uint32_t placement, const auto& stops) const {
  const Placement& placed = frame_.placements[placement];
  const auto [pool, asset] = scene::asset_index(world_.scene().description, placed);
  return any_collider(&world_.scene().assets[pool][asset].fittings, box_of(placed),
                      to_vec3(placed.position), placed.scale, stops);
}

const std::vector<Sightlines::Subject>& Sightlines::find(const scene::Subjects& subjects) {
  const auto [entry, is_new] = found_.try_emplace({subjects.population, subjects.class_name});
  std::vector<Subject>& list = entry->second;
  if (!is_new) return list;
  const scene::LoadedScene& scene = world_.scene();
  for (std::uint32_t index = 0; index < frame_.placements.size(); ++index) {
    const Placement& placement = frame_.placements[index];
    if (subjects.population
            ? placement.population == *subjects.population
            : scene::class_of(scene.description, placement) == subjects.class_name) {
      list.push_back({box_of(placement), index, {}});
    }
  }
  for (std::uint32_t index = 0; index < scene.imaging->parts.size(); ++index) {
    const scene::ClassedPart& part = scene.imaging->parts[index];
    if (part.class_name != subjects.class_name) continue;
    list.push_back({{part.center, yaw_rotation(part.yaw), part.half_extents}, {}, index});
  }
  return list;
}

const BoxTree& Sightlines::tree() {
  if (placements_) return *placements_;
  return placements_.emplace(frame_.placements.size(), [&](std::size_t index) {
    Bounds bounds;
    static_cast<void>(any_box(index, [&](const OrientedBox& box) {
      bounds.add(box.bounds());
      return false;
    }));
    return bounds;
  });
}

bool Sightlines::is_in_geometry(const Vec3& point, double clearance) {
  if (is_in_scenery(world_.scenery(), point, clearance)) return true;
  const auto is_near = [&](const OrientedBox& box) { return distance_to(box, point) <= clearance; };
  if (placements_ || ++scans_ > most_scans) {
    return tree().any(Bounds{point, point}.grown(clearance + 1e-6),
                      [&](std::uint32_t index) { return any_box(index, is_near); });
  }
  for (std::uint32_t index = 0; index < frame_.placements.size(); ++index) {
    if (any_box(index, is_near)) return true;
  }
  return false;
}

bool Sightlines::is_hidden(const Vec3& eye, const Vec3& point, const Subject& subject) {
  const Vec3 step = point - eye;
  const auto& part_of = world_.scene().imaging->part_of;
  const bool by_scenery = world_.scenery().any_along(eye, point, [&](const Face& face) {
    return part_of[face.item][face.part] != subject.part &&
           segment_crosses(face.corners, eye, step);
  });
  if (by_scenery) return true;

  // A box that holds the point says nothing of it, as a chair's of whoever sits there.
  const auto hides = [&](const OrientedBox& box) {
    return segment_entry({-box.half, box.half}, (eye - box.center) * box.axes, step * box.axes) &&
           distance_to(box, point) > 0;
  };
  return tree().any_along(eye, point, [&](std::uint32_t index) {
    return index != subject.placement && any_box(index, hides);
  });
}

bool Sightlines::is_open_to(const Vec3& eye, const Subject& subject) {
  return holds_for(subject, 0.5,
                   [&](const Vec3& point) { return !is_hidden(eye, point, subject); });
}

bool Sightlines::sees(const Camera& camera, const scene::Sight& sight) {
  const std::vector<Subject>& subjects = find(sight.subjects);
  const auto is_framed = [&](const Vec3& point) { return is_in_picture(camera, point); };
  const double focal_length = std::min(camera.focal_length[0], camera.focal_length[1]);
  candidates_.clear();
  for (std::uint32_t index = 0; index < subjects.size(); ++index) {
    const OrientedBox& box = subjects[index].box;
    const double depth = seen_from(camera, box.center).z;
    const double length = 2 * std::max({box.half.x, box.half.y, box.half.z});
    if (length * focal_length >= sight.min_size * depth &&
        holds_for(subjects[index], sight.share, is_framed)) {
      candidates_.emplace_back(depth, index);
    }
  }
  if (candidates_.size() < sight.count) return false;
  std::ranges::sort(candidates_);

  const Vec3 eye = to_vec3(camera.position);
  std::uint32_t seen = 0, hidden = 0;
  for (const auto& [depth, index] : candidates_) {
    const Subject& subject = subjects[index];
    const bool is_seen = holds_for(subject, sight.share, [&](const Vec3& point) {
      return is_framed(point) && !is_hidden(eye, point, subject);
    });
    ++(is_seen ? seen : hidden);
    if (seen == sight.count || hidden > most_hidden + 10 * seen) break;
  }
  return seen == sight.count;
}

}  // namespace populace::spawn
