#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "core/math.hpp"
#include "geometry/lanes.hpp"

namespace populace {

/// A bounding volume hierarchy over numbered boxes. Embree builds it, in floats, and its shape may
/// differ between processors: so it only offers candidates, and callers decide in doubles.
class BoxTree {
 public:
  BoxTree() = default;
  BoxTree(std::size_t count, const std::function<Bounds(std::size_t)>& bounds_of_item);

  /// Calls `stops(item)`, in no fixed order, for each item that overlaps `box` and perhaps for some
  /// that nearly do, until it returns true. Returns whether it did.
  template <typename Visitor>
  bool any(const Bounds& box, Visitor&& stops) const {
    if (nodes_.empty()) return false;
    // Rounding to nearest keeps the order of numbers, so no overlap is lost.
    const glm::vec3 low(box.min - origin_), high(box.max - origin_);
    std::array<std::uint32_t, 3 * deepest + 4> stack;
    stack[0] = 0;
    for (std::size_t size = 1; size > 0;) {
      const Node& node = nodes_[stack[--size]];
      const auto hit = (node.min[0] <= high.x) & (node.max[0] >= low.x) & (node.min[1] <= high.y) &
                       (node.max[1] >= low.y) & (node.min[2] <= high.z) & (node.max[2] >= low.z);
      for (unsigned lanes = lane_bits(hit); lanes != 0; lanes &= lanes - 1) {
        const std::uint32_t child = node.children[std::countr_zero(lanes)];
        if ((child & item_flag) == 0) {
          stack[size++] = child;
        } else if (stops(child & ~item_flag)) {
          return true;
        }
      }
    }
    return false;
  }

  template <typename Visitor>
  void for_each(const Bounds& box, Visitor&& visit) const {
    any(box, [&](std::uint32_t item) {
      visit(item);
      return false;
    });
  }

  /// Calls `visit(item)` for the items on an upright line, higher ones mostly first. It returns the
  /// height below which nothing more is of interest.
  template <typename Visitor>
  void descend(const Vec2& point, double bottom, double top, Visitor&& visit) const {
    if (nodes_.empty()) return;
    const glm::vec3 high(Vec3(point, top) - origin_);
    auto low = static_cast<float>(bottom - origin_.z);
    struct Waiting {
      std::uint32_t child;
      float top;
    };
    std::array<Waiting, 3 * deepest + 4> stack;
    stack[0] = {0, INFINITY};
    for (std::size_t size = 1; size > 0;) {
      const Waiting next = stack[--size];
      if (next.top < low) continue;
      if ((next.child & item_flag) != 0) {
        low = std::max(low, static_cast<float>(visit(next.child & ~item_flag) - origin_.z));
        continue;
      }
      const Node& node = nodes_[next.child];
      const auto hit = (node.min[0] <= high.x) & (node.max[0] >= high.x) & (node.min[1] <= high.y) &
                       (node.max[1] >= high.y) & (node.min[2] <= high.z) & (node.max[2] >= low);
      for (unsigned lanes = lane_bits(hit); lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        stack[size++] = {node.children[lane], node.max[2][lane]};
      }
    }
  }

  /// As `any`, for the items that the segment from `from` to `to` meets.
  bool any_along(const Vec3& from, const Vec3& to,
                 const std::function<bool(std::uint32_t)>& stops) const;

 private:
  static constexpr std::uint32_t item_flag = 1U << 31U;
  static constexpr unsigned deepest = 96;

  /// Four children, the highest last. An unused lane holds NaN, which overlaps nothing.
  struct Node {
    FloatLanes min[3];
    FloatLanes max[3];
    std::array<std::uint32_t, 4> children;
  };
  class Builder;

  Vec3 origin_{0};
  std::vector<Node> nodes_;
};

}  // namespace populace
