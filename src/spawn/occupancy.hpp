#pragma once

#include <vector>

#include "spawn/ledger.hpp"
#include "spawn/neighbour_grid.hpp"

namespace populace::spawn {

/// The contracts between a candidate and what a frame holds so far: spacing, distances between
/// classes, and collision.
class Occupancy {
 public:
  /// What outlasts a population.
  struct Lasting {
    NeighbourGrid colliders;
    std::vector<NeighbourGrid> class_lists;
  };

  explicit Occupancy(const Ledger& ledger) : ledger_(ledger) {}

  void start_frame(std::size_t class_lists);
  void start_population(const world::Population& population);

  /// Between populations, it may be copied and put back.
  Lasting& lasting() { return lasting_; }

  /// Makes room for that many more of the population.
  void expect(double placements);

  [[nodiscard]] Verdict check(const Candidate& candidate) const;
  /// The part of `check` that needs no pose: spacing between centres.
  [[nodiscard]] bool is_crowded(const Vec3& contact) const;
  /// Worth calling a little before `is_crowded`, while `is_far_in_memory`.
  void prefetch(const Vec3& contact) const { contacts_.prefetch(contact); }
  [[nodiscard]] bool is_far_in_memory() const { return center_spacing_ && contacts_.is_large(); }

  /// Notes the ledger's last placement, made from `candidate`, as part of the request in hand.
  void hold(const Candidate& candidate);
  /// What is held stays for the rest of the frame.
  void commit();
  void release() { held_.clear(); }

 private:
  struct Held {
    std::uint32_t index;
    Vec3 contact;
    OrientedBox box;
    Cylinder colliders;
    const world::ClassRules* class_rules;
    std::optional<Cylinder> stretch;
  };
  using Limit = world::ClassRules::Use;

  static Cylinder cylinder_of(const Vec3& contact, const OrientedBox& box, const Limit& limit);
  /// The stretch of path that the bounds take up, with half the gap at each end.
  [[nodiscard]] std::optional<Cylinder> stretch_of(const Candidate& candidate) const;
  [[nodiscard]] bool breaks_gap(const Candidate& candidate) const;
  [[nodiscard]] bool breaks_class_distance(const Candidate& candidate) const;
  [[nodiscard]] bool is_nearer(const Candidate& candidate, std::uint32_t other, const Limit& limit,
                               double slack) const;
  [[nodiscard]] bool has_neighbour(const Candidate& candidate, const NeighbourGrid& grid,
                                   const Limit& limit, double slack) const;
  [[nodiscard]] bool collides(const Candidate& candidate, std::uint32_t other) const;

  const Ledger& ledger_;
  Lasting lasting_;
  std::vector<Held> held_;
  // Of the current population:
  bool collides_ = false;
  std::optional<double> center_spacing_;
  std::optional<Limit> footprint_spacing_;
  std::optional<double> path_gap_;
  double loop_length_ = 0;  ///< Of a closed path.
  PointGrid contacts_;
  NeighbourGrid footprints_;
  NeighbourGrid stretches_;
};

}  // namespace populace::spawn
