#pragma once

#include <atomic>
#include <vector>

#include "geometry/prism.hpp"
#include "geometry/scenery.hpp"
#include "scene/loaded_scene.hpp"

namespace populace::world {

/// Where a zone's ground is one unbroken plane with nothing on it but paint: a single face, or
/// level ones. Most of most zones is, and there a thing lands and stands with no search among the
/// triangles.
///
/// A cell is worked out by the first thread to ask. It depends on the scene alone, and so do all
/// answers.
class OpenFloor {
 public:
  /// What rises no higher above the floor than this only touches a thing that stands there.
  static constexpr double thickest_paint = 0.0007;

  struct Room {
    /// The height up to which there is no face but the floor and its paint, and no solid.
    double ceiling;
    bool has_paint;
  };

  /// All three must outlive it.
  OpenFloor(const Scenery& scenery, const Prism& zone, const scene::PartSelection& ground);

  [[nodiscard]] bool has_ground(const scene::PartSelection& ground) const {
    return ground == ground_;
  }

  /// The first surface from the zone's top, which is named ground and lies within the zone. For a
  /// level one, any face of its height. Null where the floor is not open, or is painted.
  [[nodiscard]] const Face* under(const Vec2& point) const {
    const Vec2 at = (point - corner_) * cells_per_metre_;
    if (!(at.x >= 0 && at.y >= 0 && at.x < columns_ && at.y < rows_)) return nullptr;
    const auto [face, headroom] = cell(static_cast<int>(at.x), static_cast<int>(at.y));
    return face == closed || headroom < 0 ? nullptr : &scenery_.face(face - 1);
  }

  /// The floor under `extent`, in plan, and the room above it. Null unless all of it is open.
  [[nodiscard]] const Face* under(const Bounds& extent, Room& room) const;

 private:
  static constexpr std::uint32_t unknown = 0, closed = UINT32_MAX;

  struct alignas(8) Cell {
    std::uint32_t face = unknown;  ///< Its id plus 1.
    float headroom = 0;  ///< Above the zone's top, rounded down; negated where there is paint.
  };

  /// Cells are surveyed in blocks of this many each way, and singly where a block is not bare.
  static constexpr int block_side = 4;

  static Cell recall(std::atomic<Cell>& kept, const auto& work_out) {
    Cell known = kept.load(std::memory_order_relaxed);
    if (known.face == unknown) kept.store(known = work_out(), std::memory_order_relaxed);
    return known;
  }
  [[nodiscard]] Cell cell(int column, int row) const {
    return recall(cells_[row * columns_ + column], [&] { return work_out(column, row); });
  }
  [[nodiscard]] Cell work_out(int column, int row) const;
  /// Of a square of cells, from its least one.
  [[nodiscard]] Cell survey(int column, int row, int side) const;
  /// Null unless it is named ground. Paint is passed over.
  [[nodiscard]] const Face* top_face(const Vec2& point) const;

  const Scenery& scenery_;
  const Prism& zone_;
  const scene::PartSelection& ground_;
  Vec2 corner_{0};
  double cells_per_metre_ = 1;
  int columns_ = 0;
  int rows_ = 0;
  mutable std::vector<std::atomic<Cell>> cells_, blocks_;
};

}  // namespace populace::world
