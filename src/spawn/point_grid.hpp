#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/math.hpp"
#include "geometry/lanes.hpp"

namespace populace::spawn {

/// Numbered points in a hashed grid, laid out so that a query reads a few lines of the cache, none
/// of whose addresses waits for another. Points are rounded, so it offers candidates, and the
/// caller decides those that are not certain.
class PointGrid {
 public:
  /// Cells are this much taller than wide, since most things stand side by side.
  static constexpr int tallness = 16;

  /// Empties it, and keeps the memory. A query is quickest when it reaches half a cell.
  void reset(double cell_width);
  void reserve(std::size_t points);
  void insert(const Vec3& point, std::uint32_t item);

  /// Calls `stops(item, is_certain)` for each point within `radius` in plan and `height` up or
  /// down, and for some that are not, until it returns true; returns whether it did. A point that
  /// `is_certain` is nearer than `radius` in all three dimensions.
  template <typename Visitor>
  bool any(const Vec3& center, double radius, double height, Visitor&& stops) const {
    if (size_ == 0) return false;
    const Spot at = spot_of(center);
    const auto wide = static_cast<float>(radius * steps_per_metre_ * (1 + 1e-6) + rounding);
    const auto tall = static_cast<float>(height * steps_per_metre_ * (1 + 1e-6) + rounding);
    const auto sure = static_cast<float>(radius * steps_per_metre_ * (1 - 1e-6) - rounding);
    const auto test = [&](const Block& block) {
      const FloatLanes x = away(block.at[0], at[0]), y = away(block.at[1], at[1]),
                       z = away(block.at[2], at[2]);
      const FloatLanes in_plan = x * x + y * y;
      for (unsigned lanes =
               lane_bits((in_plan <= wide * wide) & (z * z <= tall * tall) & (block.numbers != 0));
           lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        const bool is_certain =
            sure > 0 && in_plan[lane] + z[lane] * z[lane] < sure * sure && is_within_period(center);
        if (stops(block.numbers[lane] - 1, is_certain)) return true;
      }
      return false;
    };
    const double columns = 2 * double(wide) / steps_per_cell + 1;
    if (columns * columns * (2 * double(tall) / steps_per_cell / tallness + 1) >
        static_cast<double>(blocks_.size())) {
      return std::ranges::any_of(blocks_, test) || std::ranges::any_of(spilled_, test);
    }
    return any_bucket(at, static_cast<std::int64_t>(wide) + 1, static_cast<std::int64_t>(tall) + 1,
                      [&](std::size_t bucket) {
                        if (test(blocks_[bucket])) return true;
                        if (!blocks_[bucket].is_full()) return false;
                        for (std::uint32_t next = first_spilled_[bucket]; next != 0;
                             next = next_spilled_[next - 1]) {
                          if (test(spilled_[next - 1])) return true;
                        }
                        return false;
                      });
  }

  /// Whether it is too large for the processor's nearer caches.
  [[nodiscard]] bool is_large() const { return blocks_.size() > 8192; }
  /// Starts to load what a query that reaches half a cell will read.
  void prefetch(const Vec3& center) const {
    any_bucket(spot_of(center), steps_per_cell / 2, steps_per_cell / 2, [&](std::size_t bucket) {
      __builtin_prefetch(&blocks_[bucket]);
      asm volatile("");  // Or GCC drops the loop, as one that does nothing.
      return false;
    });
  }

 private:
  static constexpr unsigned step_bits = 12;
  static constexpr std::int64_t steps_per_cell = 1U << step_bits;
  /// In steps: more than rounding two points can add to their distance.
  static constexpr double rounding = 2;

  /// In steps. Blocks keep the low 32 bits, so that far points may seem near, but never the
  /// reverse.
  using Spot = std::array<std::int64_t, 3>;

  struct alignas(64) Block {
    std::array<WordLanes, 3> at{};
    WordLanes numbers{};  ///< Each item plus 1, and 0 in a free lane.

    [[nodiscard]] bool is_full() const { return numbers[3] != 0; }
  };

  static FloatLanes away(WordLanes points, std::int64_t from) {
    return __builtin_convertvector(std::bit_cast<MaskLanes>(points - std::uint32_t(from)),
                                   FloatLanes);
  }
  /// The shift makes all positive, so that truncating rounds down, and puts z = 0 mid-cell.
  [[nodiscard]] Spot spot_of(const Vec3& point) const {
    const Vec3 steps = point * steps_per_metre_ + (0x1p50 + steps_per_cell * tallness / 2.0);
    return {std::int64_t(steps.x), std::int64_t(steps.y), std::int64_t(steps.z)};
  }
  [[nodiscard]] bool is_within_period(const Vec3& point) const {
    const Vec3 span = glm::max(extent_.max - point, point - extent_.min);
    return std::max({span.x, span.y, span.z}) * steps_per_metre_ < 0x1p30;
  }

  /// Rows are scattered, and the cells of a row stay side by side in memory.
  [[nodiscard]] std::size_t bucket_of(std::uint32_t x, std::uint32_t y, std::uint32_t z) const {
    const std::uint64_t row =
        (y >> step_bits) * 0x9e3779b97f4a7c15 + (z >> step_bits) / tallness * 0xc13fa9a902a6328f;
    return ((row >> row_shift_) + (x >> step_bits)) & (blocks_.size() - 1);
  }
  template <typename Visitor>
  bool any_bucket(const Spot& at, std::int64_t wide, std::int64_t tall, Visitor&& stops) const {
    constexpr std::int64_t width = steps_per_cell, height = steps_per_cell * tallness;
    for (std::int64_t z = (at[2] - tall) & -height; z <= at[2] + tall; z += height) {
      for (std::int64_t y = (at[1] - wide) & -width; y <= at[1] + wide; y += width) {
        for (std::int64_t x = (at[0] - wide) & -width; x <= at[0] + wide; x += width) {
          if (stops(bucket_of(x, y, z))) return true;
        }
      }
    }
    return false;
  }

  void make_buckets(std::size_t points);
  void put(std::uint32_t x, std::uint32_t y, std::uint32_t z, std::uint32_t number);

  double steps_per_metre_ = 1;
  std::size_t size_ = 0;
  Bounds extent_;
  std::vector<Block> blocks_;  ///< One for each bucket; a power of two of them.
  unsigned row_shift_ = 0;
  /// What a bucket holds beyond its block is a list of more. Links are places plus 1.
  std::vector<Block> spilled_;
  std::vector<std::uint32_t> first_spilled_, next_spilled_;
};

}  // namespace populace::spawn
