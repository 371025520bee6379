#pragma once

#include <span>
#include <vector>

#include "spawn/slab.hpp"

namespace populace::spawn {

/// Measures, exactly, how far a base is above the slabs under it.
class SupportGauge {
 public:
  /// Both must last while the gauge is used.
  void start(const world::Base& base, std::span<const Slab> slabs);

  /// Whether every point of the unlifted base has a slab at most `gap` below it, or above it.
  bool is_within(double gap);
  /// The least gap that `is_within`, given that `low` is too small or the least that matters, and
  /// that `high` is large enough.
  double least_gap(double low, double high);

 private:
  [[nodiscard]] bool is_under_whole_base(const Slab& slab) const;
  [[nodiscard]] bool has_corner_in_the_air(double gap) const;
  [[nodiscard]] bool rests_on_one_slab(double gap) const;
  bool is_covered(const Polygon& piece, std::size_t first, double gap);

  const world::Base* base_ = nullptr;
  std::vector<const Slab*> slabs_;  ///< Those under the base.
  std::optional<double> only_gap_;  ///< The answer, where one slab is all there is.
  /// A stack of lists: the slabs that may still cover the piece at each depth of the search.
  std::vector<const Slab*> stack_;
};

}  // namespace populace::spawn
