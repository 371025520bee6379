#pragma once

#include <vector>

#include "spawn/candidate.hpp"

namespace populace::spawn {

/// The frame so far, with what the spawner must remember of each placement.
struct Ledger {
  Arrangement* frame = nullptr;
  /// By placement. Null for a person, whose figure is not kept.
  std::vector<const world::Shape*> shapes;
  /// By placement: a key of its request's stream, which stays when other anchors come and go, as
  /// its index does not. What is anchored to it draws from this.
  std::vector<std::uint64_t> lineages;

  [[nodiscard]] const Placement& operator[](std::uint32_t index) const {
    return frame->placements[index];
  }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(shapes.size()); }

  /// `record` says whose it is; the rest comes from `candidate`.
  Placement& add(const Placement& record, const Candidate& candidate);
  void shrink_to(std::uint32_t size);

  /// Whether `other` is `supporter`, or something that it rests on.
  [[nodiscard]] bool carries(Link other, Link supporter) const;
};

OrientedBox box_of(const Placement& placement);

inline Link link_to(std::uint32_t index) { return {Link::Kind::placement, index + 1}; }

}  // namespace populace::spawn
