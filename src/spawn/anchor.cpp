#include "spawn/anchor.hpp"

#include "spawn/orientation.hpp"

namespace populace::spawn {
namespace {

OrientedBox enclosing(const OrientedBox& box, const Mat3& axes) {
  return {box.center, axes, {box.reach(axes[0]), box.reach(axes[1]), box.reach(axes[2])}};
}

}  // namespace

Anchor Anchor::of_placement(const world::World& world, const Ledger& ledger, std::uint32_t index) {
  using Mode = scene::Orientation::Mode;
  const Placement& placement = ledger[index];
  const OrientedBox box = box_of(ledger[index]);
  const Mode mode = world.populations()[placement.population].rules->orientation.mode;
  const bool has_own_up = mode != Mode::fixed && mode != Mode::random_euler;
  const Mat3 heading = facing(-plan(box.axes[1]));

  Anchor anchor;
  anchor.link = link_to(index);
  anchor.contact = to_vec3(placement.contact);
  anchor.front = -plan(heading[1]);
  anchor.level_box = enclosing(box, heading);
  anchor.top_box = has_own_up ? box : anchor.level_box;
  anchor.pivot = to_vec3(placement.position);
  anchor.axes = box.axes;
  anchor.scale = placement.scale;
  anchor.is_carried = static_cast<bool>(placement.supported_by);
  if (const world::Shape* shape = ledger.shapes[index]) {
    anchor.mesh = shape->mesh;
    anchor.lowest = shape->bounds.min.z;
    anchor.fittings = shape->fittings;
  }
  return anchor;
}

Anchor Anchor::of_fixture(const world::Population& population, std::uint32_t index) {
  const world::Fixture& fixture = population.fixtures[index];
  Anchor anchor;
  anchor.link = {Link::Kind::part, index};
  anchor.contact = fixture.box.center - Vec3(0, 0, fixture.box.half.z);
  anchor.front = -plan(fixture.box.axes[1]);
  anchor.level_box = anchor.top_box = fixture.box;
  anchor.mesh = fixture.mesh;
  anchor.fixture = &fixture;
  return anchor;
}

Vec3 Anchor::point_at(const Vec2& offset, std::optional<double> level) const {
  const Vec3& datum = fixture != nullptr ? contact : pivot;
  const double height =
      level ? glm::dot(datum - top_box.center, up()) + *level * scale : top_box.half.z;
  return top_box.center + top_box.axes * Vec3(offset, height);
}

}  // namespace populace::spawn
