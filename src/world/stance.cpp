#include "world/stance.hpp"

#include <map>
#include <numeric>
#include <set>

namespace populace::world {
namespace {

Linear within_base(double scale) { return at_most(2, (base_height + 1e-9) / scale); }

bool is_upright(const Triangle& corners) {
  const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  return square(normal.z) <= 1e-6 * glm::dot(normal, normal);
}

/// Sorts first into bands of height, since one sort of a person's facets takes as long as making
/// the person. Ground seldom reaches beyond the lowest, so the others are left in bands.
void sort_facets(Stance& stance, std::size_t count, double sorted_height, const auto& facet_at) {
  constexpr std::size_t most_bands = 4096;
  const std::size_t bands = std::min(count / 8 + 1, most_bands);
  const double height = stance.extent.max.z;
  const double bands_per_height = height > 0 ? static_cast<double>(bands - 1) / height : 0;
  const auto band_of = [&](double lowest) {
    return static_cast<std::size_t>(lowest * bands_per_height);
  };
  std::array<std::size_t, most_bands + 1> next;
  std::fill_n(next.begin(), bands + 1, 0);
  for (std::size_t i = 0; i < count; ++i) ++next[band_of(facet_at(i).lowest) + 1];
  std::partial_sum(next.begin(), next.begin() + bands, next.begin());
  stance.facets.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Stance::Facet facet = facet_at(i);
    stance.facets[next[band_of(facet.lowest)]++] = facet;
  }
  for (std::size_t band = 0, first = 0; band < bands; first = next[band++]) {
    const std::span own(stance.facets.begin() + first, stance.facets.begin() + next[band]);
    if (band <= band_of(std::min(sorted_height, height))) {
      std::ranges::sort(own, {}, &Stance::Facet::lowest);
    } else if (!own.empty()) {
      const double lowest = std::ranges::min(own, {}, &Stance::Facet::lowest).lowest;
      for (Stance::Facet& facet : own) facet.lowest = lowest;
    }
  }
}

}  // namespace

void Stance::assign(const Mesh& mesh, const Mat3& rotation, double least_scale) {
  turn = rotation;
  extent = {};
  thread_local std::vector<Vec3> turned;
  turned.clear();
  for (const Vec3& position : mesh.positions) extent.add(turned.emplace_back(turn * position));
  lowest = extent.min.z;
  const Vec3 lift(0, 0, -lowest);
  extent = {extent.min + lift, extent.max + lift};
  for (Vec3& position : turned) position += lift;

  const auto facet_at = [&, points = turned.data()](std::size_t index) {
    const auto [a, b, c] = mesh.triangles[index];
    return Facet{{points[a], points[b], points[c]},
                 std::min({points[a].z, points[b].z, points[c].z})};
  };
  sort_facets(*this, mesh.triangles.size(), within_base(least_scale).offset, facet_at);
  underside.clear();
  for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
    const Facet facet = facet_at(index);
    const Triangle& corners = facet.corners;
    if (within_base(least_scale)({0, 0, facet.lowest}) < 0) continue;
    if (!is_upright(corners)) {
      underside.push_back(corners);
      continue;
    }
    for (int i = 0; i < 3; ++i) {
      const auto [low, high] = std::minmax(corners[i], corners[(i + 1) % 3],
                                           [](const Vec3& a, const Vec3& b) { return a.z < b.z; });
      if (within_base(least_scale)(low) < 0) continue;
      // Of a plumb edge, the foot alone is underside.
      const bool is_plumb = glm::distance(plan(low), plan(high)) <= 1e-3 * (high.z - low.z);
      underside.push_back({low, is_plumb ? low : high, is_plumb ? low : high});
    }
  }
}

void Stance::drop_hidden_underside(double least_scale) {
  finder_.keep_visible(underside, within_base(least_scale).offset, least_scale);
}

void Stance::mark_outdone_facets(double least_scale) {
  const auto end =
      std::ranges::upper_bound(facets, within_base(least_scale).offset, {}, &Facet::lowest);
  const std::span low(facets.begin(), end);
  const auto is_plumb = [](const Facet& facet) { return signed_plan_area(facet.corners) == 0; };
  if (std::ranges::none_of(low, is_plumb)) return;

  const auto in_plan = [](const Vec3& point) { return std::array{point.x, point.y}; };
  std::map<std::pair<std::array<double, 2>, std::array<double, 2>>, double> edge_tops;
  for (const Facet& facet : low) {
    for (int i = 0; i < 3 && !is_plumb(facet); ++i) {
      const Vec3 &a = facet.corners[i], &b = facet.corners[(i + 1) % 3];
      double& top =
          edge_tops.try_emplace(std::minmax({in_plan(a), in_plan(b)}), infinity).first->second;
      top = std::min(top, std::max(a.z, b.z));
    }
  }
  for (Facet& facet : low) {
    if (!is_plumb(facet)) continue;
    const auto& [a, b, c] = facet.corners;
    const auto edge = edge_tops.find(std::minmax({in_plan(a), in_plan(b), in_plan(c)}));
    facet.is_outdone = edge != edge_tops.end() && edge->second <= facet.lowest;
  }
}

void Stance::prepare_outline(double greatest_scale) {
  std::vector<Vec2> points;
  std::set<std::array<std::array<double, 3>, 2>> edges;
  for (const Triangle& corners : underside) {
    for (int i = 0; i < 3; ++i) {
      Vec3 low = corners[i], high = corners[(i + 1) % 3];
      if (within_base(greatest_scale)(low) >= 0) points.push_back(plan(low));
      if (low.z > high.z) std::swap(low, high);
      if (within_base(greatest_scale)(high) < 0) edges.insert({to_array(low), to_array(high)});
    }
  }
  core.resize(points.size() + 2);
  core.resize(convex_hull(points, core));
  for (const auto& [low, high] : edges) rising_edges.push_back({to_vec3(low), to_vec3(high)});
}

void Base::assign(const Stance& stance, double scale) {
  pieces.clear();
  points_.clear();
  rise = 0;
  for (const auto& [a, b, c] : stance.underside) {
    Polygon piece(std::array{a * scale, b * scale, c * scale});
    if (!piece.clip(within_base(1))) continue;
    pieces.push_back(piece);
    for (const Vec3& corner : piece) {
      if (stance.core.empty()) points_.push_back(plan(corner));
      rise = std::max(rise, corner.z);
    }
  }
  for (const Vec2& corner : stance.core) points_.push_back(corner * scale);
  for (const auto& [low, high] : stance.rising_edges) {
    Polygon edge(std::array{low * scale, high * scale});
    edge.clip(within_base(1));
    // Clipping a segment leaves its low end, and its new end twice.
    for (const Vec3& end : edge.corners().first(std::min<std::size_t>(edge.size(), 2))) {
      if (end.z > 0) points_.push_back(plan(end));
    }
  }
  if (!stance.core.empty() && stance.rising_edges.empty()) {
    outline = points_;
  } else {
    outline.resize(points_.size() + 2);
    outline.resize(convex_hull(points_, outline));
  }
  middle = centroid(outline);
  // A symmetric base should give its pivot exactly, not the rounding of a sum.
  for (int axis = 0; axis < 2; ++axis) {
    if (std::abs(middle[axis]) < 1e-12) middle[axis] = 0;
  }
}

}  // namespace populace::world
