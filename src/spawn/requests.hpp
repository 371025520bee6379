#pragma once

#include "spawn/failed_attempt.hpp"
#include "spawn/group_placer.hpp"
#include "spawn/locator.hpp"

namespace populace::spawn {

/// What a batch of requests belongs to: a population, one of its anchors, or a cluster.
struct Parent {
  std::uint32_t population = 0;
  Random random{0};
  Link anchor{};
  std::optional<std::uint32_t> cluster{};
  bool is_whole_population = false;
};

/// Draws a parent's requests, makes their attempts, and keeps the books.
class Requests {
 public:
  explicit Requests(Workspace& workspace) : work_(workspace), groups_(workspace) {}

  void observe(FailureObserver observer) { observer_ = std::move(observer); }

  /// For `alike`: draws what all of a parent's requests are, before `serve`. Otherwise null.
  const Thing* draw_alike(const Parent& parent);
  /// Returns how many were placed.
  std::uint64_t serve(const Parent& parent, Locator& locator);
  /// Refuses a parent's requests untried.
  void give_up(const Parent& parent, const Locator& locator, Reason reason);

  [[noreturn]] void fail_above_limit(const world::Population& population) const;

 private:
  /// Nothing for "as many as fit".
  [[nodiscard]] std::optional<std::uint64_t> draw_count(const Parent& parent,
                                                        const Locator& locator) const;
  void check_room(const Parent& parent, const Locator& locator,
                  std::optional<std::uint64_t> count) const;
  bool cast(const Parent& parent, std::uint64_t ordinal, const Random& random);
  /// Returns the commonest reason if no attempt succeeds.
  Verdict fulfil(const Parent& parent, std::uint64_t ordinal, const Random& random,
                 Locator& locator);
  void refuse(const Parent& parent, Refusal refusal);

  Workspace& work_;
  GroupPlacer groups_;
  // Of the request in hand. They are kept, since clearing them anew is a tenth of an attempt.
  Thing thing_;
  Candidate candidate_;
  Placement record_;
  std::optional<Role> alike_;
  FailureObserver observer_;
};

}  // namespace populace::spawn
