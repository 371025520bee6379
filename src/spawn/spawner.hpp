#pragma once

#include "spawn/beside_locator.hpp"
#include "spawn/cluster_locator.hpp"
#include "spawn/domain_locator.hpp"
#include "spawn/listed_locators.hpp"
#include "spawn/requests.hpp"
#include "spawn/resting_locators.hpp"

namespace populace::spawn {

/// Makes frames of one world. It keeps working memory between them, so use one on each thread.
///
/// It walks from populations to their anchors and clusters, and gives each of these parents the
/// locator that its rules ask for.
class Spawner {
 public:
  explicit Spawner(const world::World& world) : work_(world) {}

  /// Replaces `result`, using its memory again. Throws RunError above the limit on placements.
  void arrange(std::uint64_t seed, std::uint64_t frame, Arrangement& result);

  /// Has `observer` told of each failed attempt from now on, which changes no result.
  void observe(FailureObserver observer) {
    requests_.observe(std::move(observer));
    is_observed_ = true;
  }

  /// Throws InputError for an item placed by hand that breaks a rule.
  void check_spots(std::uint64_t seed);

 private:
  /// A frame once its permanent populations are placed, which is the same for all of one seed.
  struct Beginning {
    Arrangement frame;
    Ledger ledger;
    Occupancy::Lasting occupancy;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> spans;
  };

  void place_permanent(std::span<const std::size_t> populations);
  void start_frame(std::uint64_t seed, std::uint64_t frame, Arrangement& result);
  void reserve_placements();
  [[nodiscard]] Random stream_of(const world::Population& population) const;
  void populate(std::uint32_t index);
  Locator& start_domain(const Random& random);
  void populate_anchors(const Parent& whole);
  void populate_anchor(const Parent& whole, const Anchor& anchor, const Random& random);
  void populate_clusters(const Parent& parent, Locator& centers);

  Workspace work_;
  Requests requests_{work_};
  DomainLocator domain_{work_};
  QueueLocator queue_{work_};
  SpotLocator spots_{work_};
  BesideLocator beside_{work_};
  TopLocator top_{work_};
  RowsLocator rows_{work_};
  SocketLocator sockets_{work_};
  ClusterLocator cluster_{work_};
  /// By population: where its placements begin and end in the frame.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> spans_;
  /// Kept from the second frame of a seed on, so that a single frame pays for no copy.
  std::optional<Beginning> beginning_;
  std::optional<std::uint64_t> last_seed_;
  bool is_observed_ = false;
};

}  // namespace populace::spawn
