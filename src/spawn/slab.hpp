#pragma once

#include "geometry/polygon.hpp"
#include "spawn/candidate.hpp"

namespace populace::spawn {

/// A face of the environment in a candidate's local coordinates, as a height over part of the plan.
struct Slab {
  const Face* face;
  /// Each is the distance in plan inside one edge.
  std::array<Linear, 3> edges;
  /// How far a point is above the face's plane, along Z.
  Linear clearance;
  /// Around the part under or over the candidate.
  Bounds extent;
  /// Whether all of the candidate is over or under the face, as is usual on a floor.
  bool spans_candidate;

  /// Nothing for a face that is beside the candidate, or is a wall to it.
  static std::optional<Slab> of(const Face& face, const Candidate& candidate);
  /// For a face that is known to lie under all of the candidate. It has no edges.
  static Slab spanning(const Face& face, const Candidate& candidate);

  /// The least lift, of at least `lift`, at which the candidate's mesh is nowhere below the slab.
  [[nodiscard]] double lift_to_clear(const Candidate& candidate, double lift) const;
  /// Whether the lifted mesh rises through the slab by more than touching.
  [[nodiscard]] bool is_pierced_by(const Candidate& candidate) const;

  /// Keeps what lies over the face widened by `margin`, and says whether there is any.
  bool clip(Polygon& polygon, double margin) const {
    return polygon.clip(edges[0] + margin) && polygon.clip(edges[1] + margin) &&
           polygon.clip(edges[2] + margin);
  }
};

}  // namespace populace::spawn
