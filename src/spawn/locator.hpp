#pragma once

#include "spawn/workspace.hpp"

namespace populace::spawn {

struct Attempt {
  std::uint64_t ordinal;  ///< Of its request, among those of the population, anchor or cluster.
  std::uint32_t number;
  Random random;
};

/// One way of choosing places: a domain, a side of an anchor, a ring. Each has a `start` of its
/// own, after which it serves the requests of one population, anchor or cluster.
class Locator {
 public:
  explicit Locator(Workspace& workspace) : work_(workspace) {}
  virtual ~Locator() = default;
  Locator(const Locator&) = delete;
  Locator& operator=(const Locator&) = delete;

  /// How many places there are, where they can be counted.
  [[nodiscard]] virtual std::optional<std::uint64_t> places() const { return std::nullopt; }
  /// In plan, where it has one.
  [[nodiscard]] virtual double area() const { return 0; }
  /// Told once, before the first attempt.
  virtual void expect(std::uint64_t /*requests*/) {}
  /// Why the request of this ordinal, and all after it, cannot be tried.
  [[nodiscard]] virtual Verdict why_closed(std::uint64_t /*ordinal*/) const { return {}; }
  /// Whether each request has a place of its own, so that one's refusal says nothing of the next.
  [[nodiscard]] virtual bool has_own_places() const { return false; }

  /// Gives the candidate a site and a pose.
  virtual Verdict locate(const Attempt& attempt, Candidate& candidate) = 0;
  /// May start to load what an attempt with this stream will read. Changes no result.
  virtual void foresee(const Random& /*attempt*/) const {}
  /// The candidate last located has been placed.
  virtual void take(const Candidate& /*candidate*/) {}

 protected:
  Workspace& work_;
};

inline Verdict full_if(bool is_full) { return is_full ? Verdict(Reason::domain_full) : Verdict(); }

}  // namespace populace::spawn
