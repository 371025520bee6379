#include "spawn/point_grid.hpp"

#include <utility>

#include "core/large_pages.hpp"

namespace populace::spawn {
namespace {

constexpr std::size_t fewest_buckets = 128;
/// On average, at most; a block holds four.
constexpr std::size_t points_per_bucket = 2;
/// Keeps the steps of any coordinate within the shift of spot_of.
constexpr double narrowest_cell = 0.004;

}  // namespace

void PointGrid::reset(double cell_width) {
  steps_per_metre_ = steps_per_cell / std::max(cell_width, narrowest_cell);
  // The next use is likely to be as large as the last.
  if (size_ > 0) make_buckets(size_);
  size_ = 0;
  extent_ = {};
}

void PointGrid::make_buckets(std::size_t points) {
  const std::size_t count =
      std::bit_ceil(std::max((points + 1) / points_per_bucket, fewest_buckets));
  blocks_.clear();
  reserve_in_large_pages(blocks_, count);
  blocks_.resize(count);
  row_shift_ = 64 - std::countr_zero(count);
  first_spilled_.assign(count, 0);
  spilled_.clear();
  next_spilled_.clear();
}

void PointGrid::reserve(std::size_t points) {
  if (points <= points_per_bucket * blocks_.size()) return;
  const std::array old{std::exchange(blocks_, {}), std::exchange(spilled_, {})};
  make_buckets(points);
  for (const std::vector<Block>& blocks : old) {
    for (const auto& [at, numbers] : blocks) {
      for (int lane = 0; lane < 4 && numbers[lane] != 0; ++lane) {
        put(at[0][lane], at[1][lane], at[2][lane], numbers[lane]);
      }
    }
  }
}

void PointGrid::insert(const Vec3& point, std::uint32_t item) {
  reserve(++size_);
  extent_.add(point);
  const auto [x, y, z] = spot_of(point);
  put(x, y, z, item + 1);
}

void PointGrid::put(std::uint32_t x, std::uint32_t y, std::uint32_t z, std::uint32_t number) {
  const std::size_t bucket = bucket_of(x, y, z);
  Block* block = &blocks_[bucket];
  if (block->is_full()) {
    std::uint32_t& first = first_spilled_[bucket];
    if (first == 0 || spilled_[first - 1].is_full()) {
      spilled_.emplace_back();
      next_spilled_.push_back(std::exchange(first, spilled_.size()));
    }
    block = &spilled_[first - 1];
  }
  const int lane = std::countr_zero(lane_bits(block->numbers == 0));
  block->at[0][lane] = x;
  block->at[1][lane] = y;
  block->at[2][lane] = z;
  block->numbers[lane] = number;
}

}  // namespace populace::spawn
