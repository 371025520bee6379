#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/box_tree.hpp"
#include "geometry/mesh.hpp"
#include "geometry/polygon.hpp"

namespace populace {

/// A triangle of the environment.
struct Face {
  Triangle corners;
  /// Of unit length: outward on a closed solid, and otherwise on the side that faces up.
  Vec3 normal;
  std::uint32_t item;
  std::uint32_t part;
  /// Not 0 on a piece that is solid only because the scene says so: that piece's number.
  std::uint32_t declared_solid;
  bool closed_solid;

  [[nodiscard]] bool is_level() const {
    return corners[0].z == corners[1].z && corners[0].z == corners[2].z && normal.z > 0;
  }
};

struct Landing {
  Vec3 point;
  const Face* face;
};

/// The environment's triangles, indexed for the questions that placement asks.
class Scenery {
 public:
  struct Item {
    const Mesh* mesh;
    std::optional<bool> solid;  ///< Overrides what the mesh's shape says.
  };

  explicit Scenery(const std::vector<Item>& items);

  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] const Face& face(std::uint32_t id) const { return faces_[id]; }
  [[nodiscard]] std::uint32_t id_of(const Face& face) const { return &face - faces_.data(); }
  [[nodiscard]] bool has_declared_solids() const { return has_declared_solids_; }

  /// As BoxTree's, with faces. Their addresses rise with their ids.
  template <typename Visitor>
  bool any(const Bounds& box, Visitor&& stops) const {
    return tree_.any(box, [&](std::uint32_t face) { return stops(faces_[face]); });
  }
  template <typename Visitor>
  void for_each(const Bounds& box, Visitor&& visit) const {
    tree_.for_each(box, [&](std::uint32_t face) { visit(faces_[face]); });
  }

  template <typename Visitor>
  bool any_along(const Vec3& from, const Vec3& to, Visitor&& stops) const {
    return tree_.any_along(from, to, [&](std::uint32_t face) { return stops(faces_[face]); });
  }

  /// Calls `visit` with each upward surface at `point` between two heights, in no fixed order. It
  /// may leave out those that are more than `depth` below the highest.
  template <typename Visitor>
  void for_each_landing(const Vec2& point, double bottom, double top, Visitor&& visit,
                        double depth = infinity) const {
    const double low = bottom - height_slack, high = top + height_slack;
    tree_.descend(point, low, high, [&](std::uint32_t id) {
      const Face& face = faces_[id];
      const double height = face.normal.z < least_upward ? NAN : height_at(face.corners, point);
      if (!(height >= low && height <= high)) return -infinity;
      visit(Landing{{point, height}, &face});
      return height - depth;
    });
  }

  [[nodiscard]] bool is_inside_solid(const Vec3& point) const;

  /// NaN beside the triangle. A point on an edge belongs to the triangles on both sides.
  static double height_at(const Triangle& corners, const Vec2& point);

 private:
  /// Files hold floats, so a floor "at" a zone's limit may be just beyond it.
  static constexpr double height_slack = 1e-6;
  static constexpr double least_upward = 1e-6;

  void add(const Item& item, std::uint32_t index, std::uint32_t first_piece);
  [[nodiscard]] bool is_inside_declared_solid(const Vec3& point) const;

  std::vector<Face> faces_;
  BoxTree tree_;
  Bounds bounds_;
  bool has_declared_solids_ = false;
};

}  // namespace populace
