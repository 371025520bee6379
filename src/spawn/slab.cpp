#include "spawn/slab.hpp"

namespace populace::spawn {
namespace {

/// A face that rises no more than this has much the same heights in each of its parts.
constexpr double level_enough = 1e-5;

Polygon scaled(const world::Stance::Facet& facet, double scale) {
  const auto& [a, b, c] = facet.corners;
  return Polygon(std::array{a * scale, b * scale, c * scale});
}

/// In local coordinates, with a margin.
Bounds extent_of(const Candidate& candidate) {
  const Bounds& unscaled = candidate.stance->extent;
  return Bounds{unscaled.min * candidate.scale, unscaled.max * candidate.scale}.grown(touching);
}

/// How far `function` strays over `extent`, in plan, from its value in the middle.
inline double spread(const Linear& function, const Bounds& extent) {
  return glm::dot(glm::abs(plan(function.gradient)), plan(extent.size())) / 2;
}

/// `normal` and `point` are a face's, in local coordinates.
Linear clearance_above(const Vec3& normal, const Vec3& point) {
  const Vec3 gradient = normal / normal.z;
  return {gradient, -glm::dot(gradient, point)};
}

Bounds plane_within(const Linear& clearance, const Bounds& extent) {
  const double height = -clearance({plan(extent.center()), 0}), rise = spread(clearance, extent);
  return {{plan(extent.min), height - rise}, {plan(extent.max), height + rise}};
}

}  // namespace

std::optional<Slab> Slab::of(const Face& face, const Candidate& candidate) {
  const Vec3 normal = face.normal * candidate.frame;
  if (normal.z < 1e-6) return std::nullopt;
  Triangle corners;
  for (int i = 0; i < 3; ++i) corners[i] = candidate.to_local(face.corners[i]);
  const Bounds extent = extent_of(candidate);
  const Bounds own = bounds_of(corners);
  if (!own.overlaps({{plan(extent.min), -infinity}, {plan(extent.max), infinity}})) {
    return std::nullopt;
  }

  // Most faces that get here are beside the candidate, which needs no square root to see.
  if (signed_plan_area(corners) < 0) std::swap(corners[1], corners[2]);
  const Vec3 middle(plan(extent.center()), 0);
  const std::array alongs{plan(corners[1] - corners[0]), plan(corners[2] - corners[1]),
                          plan(corners[0] - corners[2])};
  bool spans_candidate = true;
  for (int i = 0; i < 3; ++i) {
    const double inside = cross(alongs[i], plan(middle - corners[i]));
    const double reach = spread({{alongs[i].y, alongs[i].x, 0}, 0}, extent);
    if (inside < -reach) return std::nullopt;
    spans_candidate = spans_candidate && inside > reach;
  }

  Slab slab{&face, {}, clearance_above(normal, corners[0]), {}, spans_candidate};
  for (int i = 0; i < 3; ++i) {
    const Vec2 along = glm::normalize(alongs[i]);
    const Vec3 inward(-along.y, along.x, 0);
    slab.edges[i] = {inward, -glm::dot(inward, corners[i])};
  }
  if (spans_candidate) {
    slab.extent = plane_within(slab.clearance, extent);
    return slab;
  }
  if (own.size().z <= level_enough) {
    slab.extent = {{glm::max(plan(own.min), plan(extent.min)), own.min.z},
                   {glm::min(plan(own.max), plan(extent.max)), own.max.z}};
    return slab;
  }
  Polygon part(corners);
  if (!part.clip(extent, 0) || !part.clip(extent, 1)) return std::nullopt;
  slab.extent = bounds_of(part.corners());
  return slab;
}

Slab Slab::spanning(const Face& face, const Candidate& candidate) {
  const Linear clearance =
      clearance_above(face.normal * candidate.frame, candidate.to_local(face.corners[0]));
  return {&face, {}, clearance, plane_within(clearance, extent_of(candidate)), true};
}

double Slab::lift_to_clear(const Candidate& candidate, double lift) const {
  for (const world::Stance::Facet& facet : candidate.stance->facets) {
    if (extent.max.z - facet.lowest * candidate.scale <= lift + 1e-12) break;
    if (facet.is_outdone) continue;
    Polygon part = scaled(facet, candidate.scale);
    const double needed = -part.range(clearance).first;
    if (needed <= lift) continue;
    if (spans_candidate) {
      lift = needed;
    } else if (clip(part, -1e-6)) {
      // A hair narrower, so that standing flush beside a step is not standing on it.
      lift = std::max(lift, -part.range(clearance).first);
    }
  }
  return lift;
}

bool Slab::is_pierced_by(const Candidate& candidate) const {
  const Linear above = clearance + (candidate.lift - touching);
  for (const world::Stance::Facet& facet : candidate.stance->facets) {
    if (facet.lowest * candidate.scale + candidate.lift > extent.max.z + touching) break;
    Polygon part = scaled(facet, candidate.scale);
    const auto straddles = [&] {
      const auto [low, high] = part.range(above);
      return low <= 0 && high > 0;
    };
    if (straddles() && clip(part, -touching / 2) && straddles()) return true;
  }
  return false;
}

}  // namespace populace::spawn
