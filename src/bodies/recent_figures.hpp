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
  /// Does nothing while those that are kept fill their share of memory.
  void keep(const Record& record, std::shared_ptr<const Figure> figure);

 private:
  std::mutex mutex_;
  std::map<std::weak_ptr<const PlacedPerson>, std::shared_ptr<const Figure>, std::owner_less<>>
      kept_;
};

}  // namespace populace::bodies
