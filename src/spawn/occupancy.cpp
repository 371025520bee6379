#include "spawn/occupancy.hpp"

namespace populace::spawn {
namespace {

/// Allowed on each distance, so that cells exactly that far apart pass, 4,000 km out too.
constexpr double rounding = 1e-8;
/// Room for more is made as they come, since a request may be far above what fits.
constexpr double most_expected = 1U << 20U;
/// Lanes share one grid of stretches, this far apart.
constexpr double lane_pitch = 1e7;

Cylinder around_colliders(const Candidate& candidate) {
  if (!candidate.has_colliders()) {
    return {candidate.box.center, candidate.box.plan_radius(), candidate.box.half_height()};
  }
  Cylinder around{candidate.box.center, 0, 0};
  candidate.any_collider([&](const OrientedBox& box) {
    const Vec3 away = box.center - around.center;
    around.radius = std::max(around.radius, glm::length(plan(away)) + box.plan_radius());
    around.half_height = std::max(around.half_height, std::abs(away.z) + box.half_height());
    return false;
  });
  return around;
}

bool cuts_mesh(const OrientedBox& box, const Mesh& mesh, const Placement& placement,
               const Mat3& axes) {
  const OrientedBox seen{(box.center - to_vec3(placement.position)) * axes,
                         {box.axes[0] * axes, box.axes[1] * axes, box.axes[2] * axes},
                         box.half};
  const Bounds extent = seen.bounds();
  return std::ranges::any_of(mesh.triangles, [&](const auto& indices) {
    Triangle corners;
    for (int i = 0; i < 3; ++i) corners[i] = mesh.positions[indices[i]] * placement.scale;
    if (!bounds_of(corners).overlaps(extent)) return false;
    const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    return std::isnormal(glm::length(normal)) &&
           cuts(seen, corners, glm::normalize(normal), touching);
  });
}

}  // namespace

void Occupancy::start_frame(std::size_t class_lists) {
  held_.clear();
  lasting_.colliders.clear();
  lasting_.class_lists.resize(class_lists);
  for (NeighbourGrid& list : lasting_.class_lists) list.clear();
}

void Occupancy::start_population(const world::Population& population) {
  const scene::Population& rules = *population.rules;
  collides_ = rules.collision == scene::Collision::bounds;
  center_spacing_.reset();
  footprint_spacing_.reset();
  if (rules.spacing && rules.spacing->mode == scene::Spacing::Mode::footprint) {
    footprint_spacing_ = {0, rules.spacing->distance, true};
  } else if (rules.spacing) {
    center_spacing_ = rules.spacing->distance - rounding;
    contacts_.reset(2.01 * rules.spacing->distance);
  }
  const auto* spline = std::get_if<scene::SplineDomain>(&rules.domain);
  path_gap_ = spline != nullptr ? spline->gap : std::nullopt;
  loop_length_ =
      spline != nullptr && spline->closed ? std::get<Path>(population.domain).length() : 0;
  footprints_.clear();
  stretches_.clear();
}

void Occupancy::expect(double placements) {
  if (center_spacing_) contacts_.reserve(std::min(placements, most_expected));
}

bool Occupancy::is_crowded(const Vec3& contact) const {
  if (!center_spacing_ || *center_spacing_ <= 0) return false;
  const double distance = *center_spacing_;
  return contacts_.any(contact, distance, distance, [&](std::uint32_t other, bool is_certain) {
    return is_certain || glm::distance(to_vec3(ledger_[other].contact), contact) < distance;
  });
}

Verdict Occupancy::check(const Candidate& candidate) const {
  if (breaks_gap(candidate)) return Reason::spacing;
  if (!candidate.is_spaced && is_crowded(candidate.site.contact)) return Reason::spacing;
  if (footprint_spacing_ && has_neighbour(candidate, footprints_, *footprint_spacing_, -rounding)) {
    return Reason::spacing;
  }
  if (breaks_class_distance(candidate)) return Reason::class_distance;
  if (!collides_) return {};
  const bool is_blocked =
      lasting_.colliders.any(around_colliders(candidate),
                             [&](std::uint32_t other) { return collides(candidate, other); }) ||
      std::ranges::any_of(held_, [&](const Held& held) { return collides(candidate, held.index); });
  return is_blocked ? Verdict(Reason::collision_placement) : Verdict();
}

void Occupancy::hold(const Candidate& candidate) {
  held_.push_back({ledger_.size() - 1, candidate.site.contact, candidate.box,
                   collides_ ? around_colliders(candidate) : Cylinder{}, candidate.class_rules,
                   stretch_of(candidate)});
}

void Occupancy::commit() {
  for (const Held& held : held_) {
    if (collides_) lasting_.colliders.insert(held.colliders, held.index);
    if (center_spacing_) contacts_.insert(held.contact, held.index);
    if (footprint_spacing_) {
      footprints_.insert(cylinder_of(held.contact, held.box, *footprint_spacing_), held.index);
    }
    if (held.stretch) stretches_.insert(*held.stretch, held.index);
    for (const Limit& limit : held.class_rules->listed_in) {
      lasting_.class_lists[limit.list].insert(cylinder_of(held.contact, held.box, limit),
                                              held.index);
    }
  }
  held_.clear();
}

// Two of these overlap wherever their things may be within the limit.
Cylinder Occupancy::cylinder_of(const Vec3& contact, const OrientedBox& box, const Limit& limit) {
  const double margin = limit.distance / 2 + rounding;
  if (!limit.by_footprint) return {contact, margin, margin};
  return {box.center, box.plan_radius() + margin, box.half_height() + margin};
}

std::optional<Cylinder> Occupancy::stretch_of(const Candidate& candidate) const {
  const Site& site = candidate.site;
  if (!path_gap_ || !site.along) return std::nullopt;
  const Vec3 forward(site.direction, 0);
  return Cylinder{{*site.along + glm::dot(candidate.box.center - site.contact, forward),
                   site.lane.value_or(0) * lane_pitch, 0},
                  candidate.box.reach(forward) + (*path_gap_ - rounding) / 2};
}

bool Occupancy::breaks_gap(const Candidate& candidate) const {
  const std::optional<Cylinder> stretch = stretch_of(candidate);
  if (!stretch) return false;
  const auto is_taken = [&](double shift) {
    return stretches_.any({stretch->center + Vec3(shift, 0, 0), stretch->radius},
                          [](auto) { return true; });
  };
  return is_taken(0) || (loop_length_ > 0 && (is_taken(loop_length_) || is_taken(-loop_length_)));
}

bool Occupancy::breaks_class_distance(const Candidate& candidate) const {
  for (const Limit& limit : candidate.class_rules->away_from) {
    if (has_neighbour(candidate, lasting_.class_lists[limit.list], limit, -rounding)) return true;
    for (const Held& held : held_) {
      if (std::ranges::count(held.class_rules->listed_in, limit.list, &Limit::list) > 0 &&
          is_nearer(candidate, held.index, limit, -rounding)) {
        return true;
      }
    }
  }
  return std::ranges::any_of(candidate.class_rules->near_to, [&](const Limit& limit) {
    return !has_neighbour(candidate, lasting_.class_lists[limit.list], limit, rounding);
  });
}

bool Occupancy::is_nearer(const Candidate& candidate, std::uint32_t other, const Limit& limit,
                          double slack) const {
  const double distance = limit.distance + slack;
  const Placement& placed = ledger_[other];
  if (!limit.by_footprint) {
    return glm::distance(to_vec3(placed.contact), candidate.site.contact) < distance;
  }
  // Most that are too near are so even by the balls inside their bounds.
  const Vec3 &half = candidate.box.half,
             away = to_vec3(placed.bounds_center) - candidate.box.center;
  const double reach =
      std::min({half.x, half.y, half.z}) + std::ranges::min(placed.bounds_half_extents);
  if (distance > 0 && glm::dot(away, away) < square(reach + distance)) return true;
  return nearer_than(candidate.box, box_of(ledger_[other]), distance);
}

bool Occupancy::has_neighbour(const Candidate& candidate, const NeighbourGrid& grid,
                              const Limit& limit, double slack) const {
  return grid.any(cylinder_of(candidate.site.contact, candidate.box, limit),
                  [&](std::uint32_t other) { return is_nearer(candidate, other, limit, slack); });
}

bool Occupancy::collides(const Candidate& candidate, std::uint32_t other) const {
  const OrientedBox bounds = box_of(ledger_[other]);
  const world::Shape* shape = ledger_.shapes[other];
  const bool is_cut = candidate.any_collider([&](const OrientedBox& own) {
    return any_collider(shape != nullptr ? shape->fittings : nullptr, bounds,
                        to_vec3(ledger_[other].position), ledger_[other].scale,
                        [&](const OrientedBox& theirs) { return cuts(own, theirs, touching); });
  });
  if (!is_cut || !ledger_.carries(link_to(other), candidate.supported_by)) return is_cut;

  // It stands within the bounds of what carries it, but must not pass through a deck overhead.
  if (link_to(other) == candidate.supported_by &&
      (!candidate.socket || shape->fittings->sockets[*candidate.socket].is_seat)) {
    return false;
  }
  return candidate.any_collider([&](const OrientedBox& own) {
    return cuts_mesh(own, *shape->mesh, ledger_[other], bounds.axes);
  });
}

}  // namespace populace::spawn
