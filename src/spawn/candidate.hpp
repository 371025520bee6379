#pragma once

#include "geometry/oriented_box.hpp"
#include "spawn/casting.hpp"
#include "spawn/site.hpp"

namespace populace::spawn {

/// Things that overlap by no more than this are touching. A hair under the promised millimetre,
/// so that another program's rounding cannot find more.
inline constexpr double touching = 0.000999;

/// Calls `stops` with each box that collides for a thing, until it returns true. `position` is the
/// pivot. Returns whether it did.
template <typename Visitor>
bool any_collider(const Fittings* fittings, const OrientedBox& bounds, const Vec3& position,
                  double scale, Visitor&& stops) {
  if (fittings == nullptr || fittings->colliders.empty()) return stops(bounds);
  return std::ranges::any_of(fittings->colliders, [&](const Bounds& box) {
    return stops(OrientedBox{position + bounds.axes * (box.center() * scale), bounds.axes,
                             box.size() * (scale / 2)});
  });
}

/// One attempt's thing at its site. A thing with no shape is a point with a heading.
///
/// Its *local* coordinates are those of its stance, times its scale, while it has not been lifted.
struct Candidate {
  Thing* thing = nullptr;
  const world::ClassRules* class_rules = nullptr;
  Site site;
  /// Set once its contact point is known to keep the spacing between centres.
  bool is_spaced = false;
  /// Set once it rests on something other than the ground.
  Link supported_by;
  std::optional<std::uint32_t> socket;

  const world::Stance* stance = nullptr;
  const world::Base* base = nullptr;
  double scale = 1;
  /// The heading and tilt. Its Z is up, and the whole rotation is this times the stance's turn.
  Mat3 frame{1};
  /// The local point that is on the contact point.
  Vec3 foot{0};

  /// Along the frame's Z, from where the foot is on the contact point.
  double lift = 0;
  Vec3 position{0};
  OrientedBox box{};

  /// Forgets where it was. Its pose is stale until it is posed again.
  void start_attempt() {
    static const Site nowhere{};
    site = nowhere;
    is_spaced = false;
    supported_by = {};
    socket.reset();
  }

  [[nodiscard]] Vec3 to_local(const Vec3& point) const {
    return (point - site.contact) * frame + foot;
  }

  /// Sets `lift`, and `position` and `box` from it.
  void lift_to(double height) {
    lift = height;
    if (thing->shape == nullptr) {
      position = site.contact;
      box = {position, frame, Vec3(0)};
      return;
    }
    const Vec3 pivot(0, 0, lift - stance->lowest * scale);
    position = site.contact + frame * (pivot - foot);
    box.axes = frame * stance->turn;
    box.half = thing->shape->bounds.size() * (scale / 2);
    box.center = position + box.axes * (thing->shape->bounds.center() * scale);
  }

  /// Whether other boxes stand in for its bounds.
  [[nodiscard]] bool has_colliders() const {
    return thing->shape->fittings != nullptr && !thing->shape->fittings->colliders.empty();
  }
  template <typename Visitor>
  bool any_collider(Visitor&& stops) const {
    return spawn::any_collider(thing->shape->fittings, box, position, scale, stops);
  }
};

}  // namespace populace::spawn
