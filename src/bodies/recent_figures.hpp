#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "bodies/figure.hpp"

namespace populace {
struct PlacedPerson;
}

namespace populace::bodies {

/// The figures of records that still live, so that a frame's images and exports need not make again
/// those that were made to place it. Safe to share between threads.
class RecentFigures {
 public:
  using Record = std::shared_ptr<const PlacedPerson>;

  /// Null where none is kept.
  std::shared_ptr<const Figure> find(const Record& record);
  /// While those that are kept fill their share of memory, it is found only as long as others hold
  /// it.
  void keep(const Record& record, std::shared_ptr<const Figure> figure);

 private:
  std::mutex mutex_;
  template <typename Value>
  using ByRecord = std::map<std::weak_ptr<const PlacedPerson>, Value, std::owner_less<>>;

  ByRecord<std::shared_ptr<const Figure>> kept_;
  ByRecord<std::weak_ptr<const Figure>> watched_;
  std::size_t next_sweep_ = 0;  ///< At this size of `watched_`.
};

}  // namespace populace::bodies
