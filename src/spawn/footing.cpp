#include "spawn/footing.hpp"

namespace populace::spawn {
namespace {

/// Covers the rounding of floats in mesh files, so that a tolerance of 0 can be met.
constexpr double rounding = 1e-6;
/// Less is the rounding that is left on level ground.
constexpr double least_lift = 1e-11;
/// A face whose normal's z is less, about 84 degrees, is a wall unless max_slope allows it.
constexpr double least_supporting_normal = 0.1;
/// How far above the steepest slope a face may be, and still be the ground that buries a pivot.
constexpr double hillside_slack = 0.05;

/// One of a person's feet may be a step above the ground.
double tolerance_for(const world::Population& population, const Candidate& candidate) {
  const double stated = population.rules->support_tolerance;
  if (!candidate.thing->body) return stated;
  const auto* navmesh = std::get_if<scene::NavmeshDomain>(&population.rules->domain);
  return std::max(stated, navmesh != nullptr ? navmesh->step : scene::NavmeshDomain().step);
}

bool is_buried(const world::Population& population, const Candidate& candidate) {
  return population.rules->grounding == scene::Grounding::pivot && !candidate.supported_by;
}

bool is_same_hillside(const Face& face, const Vec3& contact, double steepest_rise) {
  const Vec3 nearest = nearest_in_plan(face.corners, plan(contact)) - contact;
  return nearest.z <= hillside_slack + glm::length(plan(nearest)) * steepest_rise;
}

bool is_cut_by_ground(const world::Population& population, const Candidate& candidate,
                      const Face& face) {
  if (!cuts(candidate.box, face.corners, face.normal, touching / 2)) return false;
  if (is_buried(population, candidate) &&
      is_same_hillside(face, candidate.site.contact, population.steepest_rise)) {
    return false;
  }
  // Ground that a tilted candidate sees edge on, or from behind, is a wall to it.
  const std::optional<Slab> slab = Slab::of(face, candidate);
  return slab ? slab->is_pierced_by(candidate) : glm::dot(face.normal, candidate.frame[2]) < 1e-6;
}

/// A point of a box that is above the ground, or else the point just above the contact point.
Vec3 point_above_ground(const OrientedBox& box, const Candidate& candidate) {
  if (candidate.supported_by) return box.center;
  const Vec3& normal = candidate.site.normal;
  const double center = glm::dot(box.center - candidate.site.contact, normal);
  const double top = center + box.reach(normal);
  if (top <= touching) return candidate.site.contact + normal * (2 * touching);
  if (center >= top / 4) return box.center;
  const Vec3 highest = box.axes * (box.half * glm::sign(normal * box.axes));
  return box.center + highest * ((top / 2 - center) / (top - center));
}

Bounds extent_with_colliders(const Candidate& candidate) {
  Bounds extent = candidate.box.bounds();
  if (!candidate.has_colliders()) return extent;
  candidate.any_collider([&](const OrientedBox& box) {
    extent.add(box.bounds());
    return false;
  });
  return extent;
}

}  // namespace

bool Footing::settle_in_the_open(const world::Population& population, Candidate& candidate) {
  const scene::Population& rules = *population.rules;
  if (candidate.site.face == nullptr || candidate.supported_by ||
      candidate.frame[2] != Vec3(0, 0, 1)) {
    return false;
  }
  const bool is_lowered = rules.grounding == scene::Grounding::bounds_bottom;
  const bool sinks = is_lowered && rules.sink > 0;
  if (sinks && !(candidate.site.face->is_level() && candidate.base->rise == 0)) return false;
  const Bounds extent = extent_with_colliders(candidate);
  world::OpenFloor::Room room{};
  const Face* floor = population.open_floor->under(extent.grown(2 * touching), room);
  if (floor == nullptr || (room.has_paint && (sinks || !is_lowered))) return false;
  // The site may be on a storey below.
  const double above_floor = glm::dot(floor->normal, candidate.site.contact - floor->corners[0]);
  if (std::abs(above_floor) > world::OpenFloor::thickest_paint + rounding ||
      !population.is_within_slope(*floor)) {
    return false;
  }

  double lift = 0, gap = candidate.base->rise;
  if (is_lowered && (room.has_paint || !floor->is_level())) {
    const Slab slab = Slab::spanning(*floor, candidate);
    lift = slab.lift_to_clear(candidate, -infinity);
    if (room.has_paint) {
      const double height = candidate.site.contact.z + slab.extent.min.z;
      const double thickness = slab.extent.size().z + 2 * world::OpenFloor::thickest_paint;
      lift = lift_over_paint(candidate, *floor,
                             {{plan(extent.min), height}, {plan(extent.max), height + thickness}},
                             lift);
    }
    gap = -infinity;
    for (const Polygon& piece : candidate.base->pieces) {
      gap = std::max(gap, piece.range(slab.clearance).second + lift);
    }
  }
  // What lies under the floor is not known, so no corner of the extent may dip into it.
  const Vec3 bottom = Vec3(plan(extent.center()), extent.min.z + lift) - floor->corners[0];
  const double dip = glm::dot(glm::abs(plan(floor->normal)), plan(extent.size())) / 2 -
                     glm::dot(floor->normal, bottom);
  if (dip > touching / 4 || extent.max.z + lift + touching >= room.ceiling ||
      (is_lowered && gap > tolerance_for(population, candidate))) {
    return false;
  }
  if (std::abs(lift) > least_lift) candidate.lift_to(lift);
  return true;
}

double Footing::lift_over_paint(const Candidate& candidate, const Face& floor, const Bounds& layer,
                                double lift) {
  paint_.clear();
  scenery_.for_each(layer, [&](const Face& face) {
    if (&face != &floor && face.normal.z >= least_supporting_normal) paint_.push_back(&face);
  });
  std::ranges::sort(paint_);
  for (const Face* face : paint_) {
    const double top = bounds_of(face->corners).max.z - candidate.site.contact.z;
    if (top <= lift + rounding) continue;
    const std::optional<Slab> slab = Slab::of(*face, candidate);
    // The tree also offers faces that pass high over the candidate, or just beside the layer.
    if (slab && candidate.site.contact.z + slab->extent.min.z <= layer.max.z) {
      lift = slab->lift_to_clear(candidate, lift);
    }
  }
  return lift;
}

Verdict Footing::settle(const world::Population& population, Candidate& candidate) {
  if (settle_in_the_open(population, candidate)) return {};
  const scene::Population& rules = *population.rules;
  supports_.clear();
  const bool is_lowered =
      rules.grounding == scene::Grounding::bounds_bottom && !candidate.supported_by;
  if (is_lowered) {
    if (const Verdict verdict = lower(population, candidate)) return verdict;
  }
  if (rules.collision == scene::Collision::bounds) {
    return collides(population, candidate) ? Verdict(Reason::collision_environment) : Verdict();
  }
  if (!is_lowered) return {};

  // Lowered from the zone's top, it would have come to rest on whatever ground cuts it now.
  Bounds in_zone = candidate.box.bounds();
  in_zone.max.z = std::min(in_zone.max.z, population.zone->region().top);
  const bool is_caught = scenery_.any(in_zone, [&](const Face& face) {
    return population.is_within_slope(face) && !is_support(face) &&
           bounds_of(face.corners).overlaps(in_zone) &&
           is_cut_by_ground(population, candidate, face);
  });
  return is_caught ? Verdict(Reason::unsupported) : Verdict();
}

Verdict Footing::lower(const world::Population& population, Candidate& candidate) {
  const scene::Population& rules = *population.rules;
  find_supports(population, candidate);

  // The face under the middle goes first: once it is cleared, most others are passed over at once.
  double on_named = -infinity;
  for (const bool is_under_middle : {true, false}) {
    for (const Slab& slab : supports_) {
      if ((slab.face == candidate.site.face) != is_under_middle) continue;
      if (population.is_named_ground(*slab.face))
        on_named = slab.lift_to_clear(candidate, on_named);
    }
  }
  double touch = on_named;
  for (const Slab& slab : supports_) {
    if (!population.is_named_ground(*slab.face)) touch = slab.lift_to_clear(candidate, touch);
  }
  if (touch == -infinity) return Reason::unsupported;

  // A gap g under the unlifted base is g + lift under the lifted one.
  gauge_.start(*candidate.base, supports_);
  double lift = touch - rules.sink;
  if (!gauge_.is_within(tolerance_for(population, candidate) + rounding - lift))
    return Reason::unsupported;
  if (touch > on_named + touching) return Reason::wrong_ground;
  if (rules.sink > 0 && gauge_.is_within(-lift)) lift = -gauge_.least_gap(-touch, -lift);
  if (std::abs(lift) > least_lift) candidate.lift_to(lift);
  return {};
}

// Ground higher than this above the contact point would lift the base too far to be supported, so
// it is an obstacle, like a shelf overhead, and not something to rest on.
void Footing::find_supports(const world::Population& population, const Candidate& candidate) {
  const scene::Population& rules = *population.rules;
  const double reach = tolerance_for(population, candidate) + rules.sink + world::base_height;
  const Vec3 size = candidate.stance->extent.size() * candidate.scale;
  // Legs may stand lower than the ground between them.
  const double depth =
      reach + glm::length(plan(size)) / 2 * std::min(population.steepest_rise, 1.0);
  const Vec3 middle(plan(candidate.stance->extent.center()) * candidate.scale, (reach - depth) / 2);
  const OrientedBox near{candidate.site.contact + candidate.frame * (middle - candidate.foot),
                         candidate.frame,
                         {plan(size) / 2.0 + touching, (reach + depth) / 2}};
  const double headroom = population.zone->region().top + rounding - candidate.site.contact.z;
  const double least_normal = std::min(population.least_normal, least_supporting_normal);

  scenery_.for_each(near.bounds().grown(rounding), [&](const Face& face) {
    if (face.normal.z < least_normal) return;
    const std::optional<Slab> slab = Slab::of(face, candidate);
    if (!slab || slab->extent.max.z < -depth) return;
    if (slab->extent.min.z <= std::min(reach, headroom)) supports_.push_back(*slab);
  });
  std::ranges::sort(supports_, {}, &Slab::face);
}

bool Footing::is_support(const Face& face) const {
  return std::ranges::binary_search(supports_, &face, {}, &Slab::face);
}

bool Footing::collides(const world::Population& population, const Candidate& candidate) const {
  const auto [kind, fixture] = candidate.supported_by;
  const scene::PartAnchor* exempt =
      kind == Link::Kind::part ? population.fixtures[fixture].source : nullptr;
  const Vec3& up = candidate.site.normal;
  const Linear above_ground{up, -glm::dot(up, candidate.site.contact) - touching};
  const bool is_cut = scenery_.any(extent_with_colliders(candidate), [&](const Face& face) {
    if (exempt != nullptr && face.item == exempt->item &&
        std::ranges::binary_search(exempt->parts, face.part)) {
      return false;
    }
    if (population.is_within_slope(face)) {
      return !is_support(face) && is_cut_by_ground(population, candidate, face);
    }
    Polygon part(face.corners);
    return (!is_buried(population, candidate) || part.clip(above_ground)) &&
           candidate.any_collider([&](const OrientedBox& box) {
             return cuts(box, part.corners(), face.normal, touching);
           });
  });
  // Nothing but ground crosses a box, so one point above the ground speaks for all of it.
  return is_cut || candidate.any_collider([&](const OrientedBox& box) {
    return scenery_.is_inside_solid(point_above_ground(box, candidate));
  });
}

}  // namespace populace::spawn
