#pragma once

#include <vector>

#include "geometry/mesh.hpp"
#include "geometry/polygon.hpp"
#include "world/underside.hpp"

namespace populace::world {

/// The base is the underside within this height of the lowest point.
inline constexpr double base_height = 0.02;

/// A turned mesh as the ground meets it, unscaled, with its lowest point lifted to z = 0.
struct Stance {
  struct Facet {
    Triangle corners;
    double lowest;  ///< No corner is lower; within the base, one is as low.
    /// Plumb, and wholly above an edge of a facet that is not, so that it never touches first.
    bool is_outdone = false;
  };

  Mat3 turn{1};
  double lowest = 0;          ///< Of the turned mesh, from its pivot.
  Bounds extent;              ///< Of the facets.
  std::vector<Facet> facets;  ///< Lowest first.
  /// The facets near the bottom. An upright facet's edge is given as a triangle with no area.
  std::vector<Triangle> underside;
  /// Once prepared: the outline of what is base at every scale, and the edges that rise from it.
  std::vector<Vec2> core;
  std::vector<std::array<Vec3, 2>> rising_edges;

  /// Allocates only to grow. The base will be right for scales from `least_scale` up.
  void assign(const Mesh& mesh, const Mat3& rotation, double least_scale);
  /// Takes from `underside` what lies above other parts of it, such as a crate's sides. Without
  /// this the base is judged too strictly, by at most its height.
  void drop_hidden_underside(double least_scale);
  /// Finds the facets that are outdone, for a stance that will be set down many times.
  void mark_outdone_facets(double least_scale);
  /// Makes bases quick to outline, for a stance that will be used at many scales up to this one.
  void prepare_outline(double greatest_scale);

 private:
  UndersideFinder finder_;
};

/// The base of a stance at one scale, in metres.
struct Base {
  std::vector<Polygon> pieces;
  std::vector<Vec2> outline;  ///< Convex.
  Vec2 middle{0};
  double rise = 0;  ///< Of its highest point.

  /// Allocates only to grow.
  void assign(const Stance& stance, double scale);

 private:
  std::vector<Vec2> points_;
};

}  // namespace populace::world
