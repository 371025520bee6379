#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "bodies/figure.hpp"
#include "bodies/repertoire.hpp"
#include "populace/arrangement.hpp"
#include "world/world.hpp"

namespace populace::spawn {

/// A person's figure, as placement sees it.
struct Body {
  /// A step's allowance dwarfs a sole's thickness, so only one who `sinks` needs an exact base.
  Body(std::shared_ptr<const PlacedPerson> person, std::shared_ptr<const bodies::Figure> made,
       bool sinks)
      : record(std::move(person)),
        figure(std::move(made)),
        shape(figure->mesh, Distribution::constant(1), Mat3(1), sinks),
        seat(figure->seat) {}

  std::shared_ptr<const PlacedPerson> record;
  std::shared_ptr<const bodies::Figure> figure;
  world::Shape shape;
  std::optional<Vec3> seat;
};

/// What a request, or a member of a group, has drawn, and keeps through its attempts.
struct Thing {
  std::uint32_t asset = 0;
  const world::Entry* entry = nullptr;
  const world::Shape* shape = nullptr;  ///< Null for a group, and for a cluster's centre.
  double scale = 1;
  std::shared_ptr<const Body> body;
  world::Base scaled_base;  ///< Where the shape has none ready.

  [[nodiscard]] const world::Base& base() const { return shape->base ? *shape->base : scaled_base; }
};

/// An entry of a pool, with the member of its cast where that is settled too.
struct Role {
  std::uint32_t asset = 0;
  std::optional<std::uint32_t> cast_member;
};

/// Draws assets, scales and people.
class Casting {
 public:
  /// `random` is the population's stream in this frame.
  void start(const world::Population& population, std::uint64_t seed, const Random& random);

  /// From the population's pool. Nothing once a pool without replacement has run out.
  std::optional<Role> draw_role(const Random& random);
  static Role draw_role(const world::Pool& pool, const Random& random);

  /// The scale comes from `shared`, which several requests may have in common, and the person from
  /// `own`.
  void cast(const world::Pool& pool, const Role& role, const Random& shared, const Random& own,
            Thing& thing);
  /// Makes a person sit on a seat that high.
  void seat(Thing& thing, double height);

 private:
  void embody(Thing& thing, std::uint64_t seed, const bodies::DrawnPose& pose,
              std::optional<double> seat_height);

  const world::Population* population_ = nullptr;
  std::uint64_t seed_ = 0;
  std::vector<std::pair<double, Role>> deck_;  ///< Without replacement: the next is last.
  /// Those who recur: members of casts and variants of instanced people.
  std::map<std::tuple<const world::Entry*, std::uint64_t, std::string_view, std::optional<double>,
                      std::optional<double>, bool>,
           std::shared_ptr<const Body>>
      bodies_;
  std::size_t triangles_kept_ = 0;
};

}  // namespace populace::spawn
