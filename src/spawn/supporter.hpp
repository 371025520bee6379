#pragma once

#include <vector>

#include "spawn/anchor.hpp"
#include "spawn/slab.hpp"

namespace populace::spawn {

/// The real mesh of something that others rest on.
class Supporter {
 public:
  /// Does nothing if it is that anchor's already.
  void assign(const Anchor& anchor);
  void forget() { link_ = {}; }

  /// Lowers a posed candidate onto the mesh and judges its support. With `on_shelf` its contact
  /// point is at the shelf's level, and what is above that is in its way.
  Verdict receive(const world::Population& population, bool on_shelf, Candidate& candidate);
  /// On a shelf, no part of the mesh may cut a candidate's bounds.
  [[nodiscard]] Verdict check_headroom(const Candidate& candidate) const;

 private:
  /// Calls `stops` with each face that may overlap `box`, until it returns true.
  template <typename Visitor>
  bool any_face(const Bounds& box, Visitor&& stops) const;
  void add(const Anchor& anchor, std::size_t first, std::size_t count);
  bool is_supported(const world::Population& population, const Candidate& candidate, double level);
  /// Makes `outline_` the convex outline of `points_`.
  void outline_points();
  /// Whether `outline_` holds these points, give or take `margin`.
  [[nodiscard]] bool surrounds(std::span<const Vec2> inside, double margin) const;

  Link link_;
  std::vector<Face> faces_;  ///< With their normals turned up.
  std::vector<Bounds> extents_;
  std::vector<bool> faces_up_;  ///< Whether they were so already.
  std::vector<Slab> slabs_;
  std::vector<Vec2> points_, hull_;
  std::vector<Vec3> outline_;
};

}  // namespace populace::spawn
