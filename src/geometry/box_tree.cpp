#include "geometry/box_tree.hpp"

#include <atomic>
#include <memory>
#include <numeric>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include "core/large_pages.hpp"
#include "geometry/segment.hpp"
#include "populace/error.hpp"

namespace populace {
namespace {

RTCDevice shared_device() {
  static RTCDevice device = rtcNewDevice(nullptr);
  if (device == nullptr) throw RunError("Embree cannot start on this processor");
  return device;
}

}  // namespace

/// Takes Embree's callbacks, then packs their tree. A leaf is a pointer to its item's number.
class BoxTree::Builder {
 public:
  explicit Builder(std::vector<RTCBuildPrimitive> primitives)
      : primitives_(std::move(primitives)), items_(primitives_.size()) {
    std::iota(items_.begin(), items_.end(), 0);
  }

  std::vector<Node> build() {
    const std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> owner(rtcNewBVH(shared_device()),
                                                            rtcReleaseBVH);
    RTCBuildArguments arguments = rtcDefaultBuildArguments();
    arguments.bvh = owner.get();
    arguments.maxBranchingFactor = 4;
    arguments.maxDepth = deepest;
    arguments.maxLeafSize = 1;
    arguments.primitives = primitives_.data();
    arguments.primitiveCount = arguments.primitiveArrayCapacity = primitives_.size();
    arguments.createNode = create_node;
    arguments.setNodeChildren = set_children;
    arguments.setNodeBounds = set_bounds;
    arguments.createLeaf = create_leaf;
    arguments.userPtr = this;
    const void* root = rtcBuildBVH(&arguments);
    if (root == nullptr) throw RunError("Embree could not index the triangles; is memory short?");

    if (is_leaf(root)) {  // A single item still needs a node.
      const RTCBuildPrimitive& only = primitives_.front();
      nodes_.push_back(empty_node());
      set_lane(nodes_[0], 0, only);
      nodes_[0].children[0] = item_flag;
    } else {
      primitives_ = std::vector<RTCBuildPrimitive>();
      reserve_in_large_pages(nodes_, branches_);
      pack(root);
    }
    return std::move(nodes_);
  }

 private:
  struct Branch {
    Node node = empty_node();
    std::array<const void*, 4> children{};
  };

  static Node empty_node() {
    const FloatLanes none = {NAN, NAN, NAN, NAN};
    return {{none, none, none}, {none, none, none}, {}};
  }

  static void set_lane(Node& node, unsigned lane, const auto& box) {
    node.min[0][lane] = box.lower_x;
    node.min[1][lane] = box.lower_y;
    node.min[2][lane] = box.lower_z;
    node.max[0][lane] = box.upper_x;
    node.max[1][lane] = box.upper_y;
    node.max[2][lane] = box.upper_z;
  }

  static void* create_node(RTCThreadLocalAllocator allocator, unsigned /*count*/, void* self) {
    static_cast<Builder*>(self)->branches_.fetch_add(1, std::memory_order_relaxed);
    return new (rtcThreadLocalAlloc(allocator, sizeof(Branch), alignof(Branch))) Branch;
  }
  static void set_children(void* branch, void** children, unsigned count, void* /*self*/) {
    std::copy_n(children, count, static_cast<Branch*>(branch)->children.begin());
  }
  static void set_bounds(void* branch, const RTCBounds** bounds, unsigned count, void* /*self*/) {
    for (unsigned i = 0; i < count; ++i)
      set_lane(static_cast<Branch*>(branch)->node, i, *bounds[i]);
  }
  static void* create_leaf(RTCThreadLocalAllocator /*allocator*/, const RTCBuildPrimitive* item,
                           std::size_t /*count*/, void* self) {
    return &static_cast<Builder*>(self)->items_[item->primID];
  }

  [[nodiscard]] bool is_leaf(const void* child) const {
    return !std::less<const void*>()(child, items_.data()) &&
           !std::less<const void*>()(&items_.back(), child);
  }

  std::uint32_t pack(const void* child) {
    if (is_leaf(child)) return item_flag | *static_cast<const std::uint32_t*>(child);
    const Branch& branch = *static_cast<const Branch*>(child);
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back(empty_node());
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    std::ranges::sort(order, {}, [&](std::size_t lane) -> float {
      return branch.children[lane] != nullptr ? branch.node.max[2][lane] : INFINITY;
    });
    for (std::size_t lane = 0; lane < 4 && branch.children[order[lane]] != nullptr; ++lane) {
      const std::uint32_t packed = pack(branch.children[order[lane]]);
      Node& node = nodes_[index];
      node.children[lane] = packed;
      for (int axis = 0; axis < 3; ++axis) {
        node.min[axis][lane] = branch.node.min[axis][order[lane]];
        node.max[axis][lane] = branch.node.max[axis][order[lane]];
      }
    }
    return index;
  }

  std::vector<RTCBuildPrimitive> primitives_;
  std::vector<std::uint32_t> items_;
  std::atomic<std::size_t> branches_ = 0;
  std::vector<Node> nodes_;
};

BoxTree::BoxTree(std::size_t count, const std::function<Bounds(std::size_t)>& bounds_of_item) {
  if (count == 0) return;
  Bounds all;
  for (std::size_t item = 0; item < count; ++item) all.add(bounds_of_item(item));
  origin_ = all.center();

  std::vector<RTCBuildPrimitive> primitives(count);
  for (std::size_t item = 0; item < count; ++item) {
    const Bounds box = bounds_of_item(item);
    const glm::vec3 low(box.min - origin_), high(box.max - origin_);
    primitives[item] = {low.x,  low.y,  low.z,  0,
                        high.x, high.y, high.z, static_cast<unsigned>(item)};
  }
  nodes_ = Builder(std::move(primitives)).build();
}

bool BoxTree::any_along(const Vec3& from, const Vec3& to,
                        const std::function<bool(std::uint32_t)>& stops) const {
  if (nodes_.empty()) return false;
  const Vec3 start = from - origin_, step = to - from;
  // More than a float's rounding can have taken from a box.
  const auto slack = [](double limit) { return (std::abs(limit) + 1) * 1e-6; };
  std::array<std::uint32_t, 3 * deepest + 4> stack;
  stack[0] = 0;
  for (std::size_t size = 1; size > 0;) {
    const Node& node = nodes_[stack[--size]];
    for (int lane = 0; lane < 4 && !std::isnan(node.min[0][lane]); ++lane) {
      Bounds box;
      for (int axis = 0; axis < 3; ++axis) {
        box.min[axis] = node.min[axis][lane] - slack(node.min[axis][lane]);
        box.max[axis] = node.max[axis][lane] + slack(node.max[axis][lane]);
      }
      if (!segment_entry(box, start, step)) continue;
      const std::uint32_t child = node.children[lane];
      if ((child & item_flag) == 0) {
        stack[size++] = child;
      } else if (stops(child & ~item_flag)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace populace
