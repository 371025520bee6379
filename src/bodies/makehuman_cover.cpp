#include "bodies/makehuman_cover.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "bodies/makehuman_shape.hpp"
#include "bodies/ray_hit.hpp"
#include "geometry/disjoint_sets.hpp"

namespace populace::bodies {
namespace {

// In metres, on a body of ordinary size.
/// Cloth this near to the skin, over it or under it, fits closely.
constexpr double close = 0.03;
/// Cloth further out than this is no cover, but a bag or another limb's sleeve.
constexpr double farthest = 0.12;
/// Skin that is kept beside a hem lies at least this far under the cloth.
constexpr float least_gap = 0.014F;
/// And this far at the hem itself, where a deeper dent would show.
constexpr float least_gap_at_hem = 0.006F;

class Cloth {
 public:
  Cloth(const makehuman::Asset& garment, std::span<const Vec3> body)
      : surface_(garment.surface),
        points_(fit(garment, body)),
        tree_(surface_.triangles.size(), [&](std::size_t triangle) {
          Bounds bounds;
          for (const Vec3& corner : corners(triangle)) bounds.add(corner);
          return bounds;
        }) {}

  struct Hits {
    double ahead = infinity;   ///< The nearest cloth.
    double facing = infinity;  ///< The outermost that faces as the ray runs, ahead or behind.
  };

  /// Between the distances `from` and `to`.
  [[nodiscard]] Hits cast(const Vec3& origin, const Vec3& direction, double from, double to) const {
    Bounds segment;
    segment.add(origin + direction * from);
    segment.add(origin + direction * to);
    Hits hits;
    tree_.for_each(segment.grown(1e-6), [&](std::uint32_t triangle) {
      const auto [a, b, c] = corners(triangle);
      const std::optional<RayHit> hit = meet_triangle(origin, direction, a, b, c);
      if (!hit || !(hit->distance >= from && hit->distance <= to)) return;
      const double distance = hit->distance;
      if (distance >= 0) hits.ahead = std::min(hits.ahead, distance);
      if (hit->is_from_behind && (hits.facing == infinity || distance > hits.facing)) {
        hits.facing = distance;
      }
    });
    return hits;
  }

 private:
  [[nodiscard]] std::array<Vec3, 3> corners(std::size_t triangle) const {
    const auto& [a, b, c] = surface_.triangles[triangle];
    return {points_[surface_.points[a]], points_[surface_.points[b]], points_[surface_.points[c]]};
  }

  const makehuman::Surface& surface_;
  std::vector<Vec3> points_;
  BoxTree tree_;
};

Flags without_rim(const Flags& faces, const makehuman::BaseMesh& base) {
  return faces_with(inner_vertices(faces, base), 4, base);
}

/// Adds the patches above the waist that `fitted` encloses and that mostly face cloth, such as an
/// armpit, which looks down its sleeve. An opening in the garment faces none.
void fill_pockets(Flags& fitted, const makehuman::BaseMesh& base,
                  const std::function<bool(std::size_t)>& faces_cloth) {
  constexpr std::size_t largest_pocket = 400;
  DisjointSets sets(makehuman::skin_vertex_count);
  for (std::size_t face = 0; face < fitted.size(); ++face) {
    if (fitted[face] != 0) continue;
    for (const std::uint32_t vertex : base.skin_quads[face])
      sets.join(base.skin_quads[face][0], vertex);
  }
  std::map<std::size_t, std::vector<std::size_t>> patches;
  for (std::size_t face = 0; face < fitted.size(); ++face) {
    if (fitted[face] == 0) patches[sets.find(base.skin_quads[face][0])].push_back(face);
  }
  const auto is_low = [&](std::size_t face) {
    return base.positions[base.skin_quads[face][0]].z < waist_height;
  };
  for (const auto& [root, faces] : patches) {
    if (faces.size() > largest_pocket || std::ranges::any_of(faces, is_low)) continue;
    if (3 * std::ranges::count_if(faces, faces_cloth) < 2 * std::ssize(faces)) continue;
    for (const std::size_t face : faces) fitted[face] = 1;
  }
}

/// From the middle of a face, along its normal.
struct Ray {
  Ray(const makehuman::Quad& face, std::span<const Vec3> body) {
    const auto& [a, b, c, d] = face;
    origin = (body[a] + body[b] + body[c] + body[d]) / 4.0;
    direction = glm::cross(body[c] - body[a], body[d] - body[b]);
    if (direction != Vec3(0)) direction = glm::normalize(direction);
  }

  Vec3 origin, direction;
};

}  // namespace

Cover measure_cover(const makehuman::Asset& garment, std::span<const Vec3> body,
                    const makehuman::BaseMesh& base, const Anatomy& anatomy) {
  const Cloth cloth(garment, body);
  const double size = stature_of(body) / ordinary_stature;
  const std::size_t face_count = base.skin_quads.size();
  Cover cover;
  cover.covered.resize(face_count);
  cover.gaps.assign(makehuman::skin_vertex_count, std::numeric_limits<float>::infinity());
  Flags fitted(face_count);
  // Trousers have a seam there, and a skirt has none.
  const bool closes_crotch =
      cloth.cast(body[anatomy.crotch], {0, 0, -1}, -close * size, farthest * size).facing <
      infinity;
  for (std::size_t face = 0; face < face_count; ++face) {
    if (anatomy.head[face] != 0) continue;
    const auto [middle, normal] = Ray(base.skin_quads[face], body);
    const Cloth::Hits near = cloth.cast(middle, normal, -close * size, close * size);
    const double gap = near.facing < 0 ? near.facing : near.ahead;
    fitted[face] = near.facing < infinity ? 1 : 0;
    for (const std::uint32_t vertex : base.skin_quads[face]) {
      cover.gaps[vertex] = std::min(cover.gaps[vertex], static_cast<float>(gap / size));
    }
    const bool is_covered =
        gap < infinity || (closes_crotch && anatomy.between_legs[face] != 0) ||
        (anatomy.guarded[face] != 0 &&
         cloth.cast(middle, normal, close * size, farthest * size).ahead < infinity);
    cover.covered[face] = is_covered ? 1 : 0;
    cover.reaches_trunk = cover.reaches_trunk || (is_covered && anatomy.guarded[face] != 0);
  }
  fill_pockets(fitted, base, [&](std::size_t face) {
    const auto [middle, normal] = Ray(base.skin_quads[face], body);
    return cloth.cast(middle, normal, 0, farthest * size).ahead < infinity;
  });
  const Flags is_under = inner_vertices(fitted, base);
  for (std::size_t vertex = 0; vertex < is_under.size(); ++vertex) {
    const float wanted = is_under[vertex] != 0 ? least_gap : least_gap_at_hem;
    cover.sinking.push_back(std::clamp(wanted - cover.gaps[vertex], 0.0F, wanted));
  }
  cover.buried = inner_vertices(without_rim(fitted, base), base);
  cover.hidden = faces_with(cover.buried, 4, base);
  const Flags inside = without_rim(cover.covered, base);
  for (std::size_t face = 0; face < face_count; ++face) {
    cover.hidden[face] |= inside[face] & anatomy.guarded[face];
  }
  return cover;
}

}  // namespace populace::bodies
