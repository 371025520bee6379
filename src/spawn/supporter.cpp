#include "spawn/supporter.hpp"

namespace populace::spawn {
namespace {

/// How far above and below its stated level a shelf's surface may be.
constexpr double shelf_tolerance = 0.05;
constexpr double rounding = 1e-6;

/// Holds all that is above or below the candidate, along its own up.
Bounds shaft_of(const Candidate& candidate) {
  if (candidate.frame[2] != Vec3(0, 0, 1)) return {Vec3(-infinity), Vec3(infinity)};
  const Bounds& own = candidate.stance->extent;
  const Vec3 middle = candidate.frame * (own.center() * candidate.scale - candidate.foot);
  const Bounds extent = OrientedBox{candidate.site.contact + middle, candidate.frame,
                                    own.size() * (candidate.scale / 2) + 2 * touching}
                            .bounds();
  return {{plan(extent.min), -infinity}, {plan(extent.max), infinity}};
}

}  // namespace

template <typename Visitor>
bool Supporter::any_face(const Bounds& box, Visitor&& stops) const {
  for (std::size_t index = 0; index < faces_.size(); ++index) {
    if (extents_[index].overlaps(box) && stops(faces_[index])) return true;
  }
  return false;
}

void Supporter::assign(const Anchor& anchor) {
  if (link_ == anchor.link) return;
  link_ = anchor.link;
  faces_.clear();
  faces_up_.clear();
  extents_.clear();
  if (anchor.mesh == nullptr) return;
  if (anchor.fixture == nullptr) return add(anchor, 0, anchor.mesh->triangles.size());
  for (const std::uint32_t index : anchor.fixture->source->parts) {
    add(anchor, anchor.mesh->parts[index].first_triangle, anchor.mesh->parts[index].triangle_count);
  }
}

void Supporter::add(const Anchor& anchor, std::size_t first, std::size_t count) {
  for (const auto& indices : std::span(anchor.mesh->triangles).subspan(first, count)) {
    Face face{};
    for (int i = 0; i < 3; ++i) {
      face.corners[i] =
          anchor.pivot + anchor.axes * (anchor.mesh->positions[indices[i]] * anchor.scale);
    }
    face.normal = glm::cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]);
    const double length = glm::length(face.normal);
    if (!std::isnormal(length)) continue;
    faces_up_.push_back(glm::dot(face.normal, anchor.up()) >= 0);
    face.normal /= faces_up_.back() ? length : -length;
    faces_.push_back(face);
    extents_.push_back(bounds_of(face.corners));
  }
}

Verdict Supporter::receive(const world::Population& population, bool on_shelf,
                           Candidate& candidate) {
  candidate.foot = {candidate.base->middle, 0};
  slabs_.clear();
  double level = -infinity;
  any_face(shaft_of(candidate), [&](const Face& face) {
    // From above, the top is met first; but a shelf's level may be near the bottom of a block.
    if (on_shelf && !faces_up_[&face - faces_.data()]) return false;
    const std::optional<Slab> slab = Slab::of(face, candidate);
    if (slab && !(on_shelf && slab->extent.max.z > shelf_tolerance)) slabs_.push_back(*slab);
    return false;
  });
  // Highest first: once one is cleared, those below it are passed over at once.
  std::ranges::sort(slabs_, {},
                    [](const Slab& slab) { return std::pair(-slab.extent.max.z, slab.face); });
  for (const Slab& slab : slabs_) level = slab.lift_to_clear(candidate, level);
  if (level == -infinity || (on_shelf && level < -shelf_tolerance)) return Reason::unsupported;
  if (!is_supported(population, candidate, level)) return Reason::unsupported;

  candidate.site.contact += candidate.frame[2] * level;
  candidate.lift_to(0);
  candidate.supported_by = link_;
  return on_shelf ? check_headroom(candidate) : Verdict();
}

Verdict Supporter::check_headroom(const Candidate& candidate) const {
  const bool is_blocked = any_face(candidate.box.bounds(), [&](const Face& face) {
    return cuts(candidate.box, face.corners, face.normal, touching);
  });
  if (!is_blocked) return {};
  return link_.kind == Link::Kind::part ? Reason::collision_environment
                                        : Reason::collision_placement;
}

bool Supporter::is_supported(const world::Population& population, const Candidate& candidate,
                             double level) {
  const double tolerance = population.rules->support_tolerance + rounding;
  const Bounds near_level{Vec3(level - tolerance), Vec3(level + tolerance)};
  const auto collect = [&](const Polygon& part) {
    for (const Vec3& corner : part) points_.push_back(plan(corner));
  };
  points_.clear();
  for (const Slab& slab : slabs_) {
    if (slab.extent.max.z < near_level.min.z) break;
    if (!population.is_within_slope(*slab.face)) continue;
    // The slab's height under a point of the base is that point's less its clearance.
    const Linear height{Vec3(0, 0, 1) - slab.clearance.gradient, -slab.clearance.offset};
    for (Polygon part : candidate.base->pieces) {
      if (slab.clip(part, 0) && part.clip(height + -near_level.min.z)) collect(part);
    }
  }
  outline_points();
  if (!surrounds({&candidate.base->middle, 1}, rounding)) return false;
  // What is under the base is mostly enough, without the rest of the surface at its level.
  const double overhang = population.rules->overhang + rounding;
  if (surrounds(candidate.base->outline, overhang)) return true;

  points_.clear();
  Bounds layer{Vec3(-infinity), Vec3(infinity)};
  if (candidate.frame[2] == Vec3(0, 0, 1)) {
    const double height = candidate.site.contact.z + level;
    layer.min.z = height - tolerance - rounding;
    layer.max.z = height + tolerance + rounding;
  }
  any_face(layer, [&](const Face& face) {
    if (!population.is_within_slope(face)) return false;
    Polygon part;
    for (const Vec3& corner : face.corners) part.add(candidate.to_local(corner));
    if (part.clip(near_level, 2)) collect(part);
    return false;
  });
  outline_points();
  return surrounds(candidate.base->outline, overhang);
}

void Supporter::outline_points() {
  hull_.resize(points_.size() + 2);
  outline_.clear();
  for (const Vec2& corner : std::span(hull_).first(convex_hull(points_, hull_))) {
    outline_.emplace_back(corner, 0);
  }
}

bool Supporter::surrounds(std::span<const Vec2> inside, double margin) const {
  return !outline_.empty() && std::ranges::all_of(inside, [&](const Vec2& point) {
    return glm::distance(plan(nearest_in_plan(outline_, point)), point) <= margin;
  });
}

}  // namespace populace::spawn
