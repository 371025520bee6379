#pragma once

#include <vector>

#include "spawn/support.hpp"

namespace populace::spawn {

/// The contracts between a candidate and the environment: grounding and collision.
class Footing {
 public:
  explicit Footing(const Scenery& scenery) : scenery_(scenery) {}

  /// Sets an unlifted candidate down, and tests it against the environment there. One
  /// that rests on something already is only tested.
  Verdict settle(const world::Population& population, Candidate& candidate);

 private:
  /// For an upright candidate with open floor under all of it, where it can cut nothing. Any other
  /// is left as it was, and the answer is no.
  bool settle_in_the_open(const world::Population& population, Candidate& candidate);
  /// The least lift, of at least `lift`, that clears the other faces in `layer`.
  double lift_over_paint(const Candidate& candidate, const Face& floor, const Bounds& layer,
                         double lift);
  Verdict lower(const world::Population& population, Candidate& candidate);
  void find_supports(const world::Population& population, const Candidate& candidate);
  [[nodiscard]] bool is_support(const Face& face) const;
  [[nodiscard]] bool collides(const world::Population& population,
                              const Candidate& candidate) const;

  const Scenery& scenery_;
  std::vector<Slab> supports_;  ///< What the candidate may rest on, by the faces' ids.
  std::vector<const Face*> paint_;
  SupportGauge gauge_;
};

}  // namespace populace::spawn
