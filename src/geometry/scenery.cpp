#include "geometry/scenery.hpp"

#include <bit>

#include "core/large_pages.hpp"
#include "geometry/pieces.hpp"

namespace populace {
namespace {

/// Where the line through `point` along `axis` meets the triangle, as an offset along the axis.
/// A line through an edge is nudged aside, so it meets exactly one of two neighbours.
std::optional<double> crossing(const Triangle& corners, const Vec3& point, int axis) {
  const int u = (axis + 1) % 3, v = (axis + 2) % 3;
  std::array<double, 3> weights{};
  int positive = 0;
  for (int i = 0; i < 3; ++i) {
    const Vec3 a = corners[(i + 1) % 3] - point, b = corners[(i + 2) % 3] - point;
    double side = weights[i] = a[u] * b[v] - a[v] * b[u];
    if (side == 0) side = a[v] != b[v] ? a[v] - b[v] : b[u] - a[u];
    if (side == 0) return std::nullopt;
    positive += side > 0 ? 1 : 0;
  }
  if (positive % 3 != 0) return std::nullopt;
  double offset = 0;
  for (int i = 0; i < 3; ++i) offset += weights[i] * (corners[i][axis] - point[axis]);
  return offset / (weights[0] + weights[1] + weights[2]);
}

}  // namespace

Scenery::Scenery(const std::vector<Item>& items) {
  std::size_t triangles = 0;
  for (const Item& item : items) triangles += item.mesh->triangles.size();
  reserve_in_large_pages(faces_, triangles);
  std::uint32_t first_piece = 1;
  for (std::uint32_t index = 0; index < items.size(); ++index) {
    add(items[index], index, first_piece);
    first_piece += static_cast<std::uint32_t>(items[index].mesh->positions.size());
    bounds_.add(items[index].mesh->bounds());
  }
  tree_ = BoxTree(faces_.size(), [&](std::size_t face) { return bounds_of(faces_[face].corners); });
}

void Scenery::add(const Item& item, std::uint32_t index, std::uint32_t first_piece) {
  const Mesh& mesh = *item.mesh;
  const bool may_be_solid = item.solid.value_or(true);
  const Pieces pieces = may_be_solid ? find_pieces(mesh) : Pieces();
  for (std::uint32_t part = 0; part < mesh.parts.size(); ++part) {
    const std::uint32_t first = mesh.parts[part].first_triangle;
    for (std::uint32_t i = first; i < first + mesh.parts[part].triangle_count; ++i) {
      const auto [a, b, c] = mesh.triangles[i];
      Face face{{mesh.positions[a], mesh.positions[b], mesh.positions[c]},
                {},
                index,
                part,
                0,
                may_be_solid && pieces.solid[i]};
      face.normal =
          glm::cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]);
      const double length = glm::length(face.normal);
      if (!std::isnormal(length)) continue;
      face.normal /= face.closed_solid || face.normal.z >= 0 ? length : -length;
      if (!face.closed_solid && item.solid.value_or(false)) {
        face.declared_solid = first_piece + pieces.open_piece[i];
        has_declared_solids_ = true;
      }
      faces_.push_back(face);
    }
  }
}

double Scenery::height_at(const Triangle& corners, const Vec2& point) {
  const Vec2 a = plan(corners[0]) - point, b = plan(corners[1]) - point,
             c = plan(corners[2]) - point;
  const double for_a = cross(b, c), for_b = cross(c, a), for_c = cross(a, b);
  if (std::min({for_a, for_b, for_c}) < 0 && std::max({for_a, for_b, for_c}) > 0) return NAN;
  // Relative to one corner, so that a level face gives exactly its own height.
  const double base = corners[0].z;
  return base +
         (for_b * (corners[1].z - base) + for_c * (corners[2].z - base)) / (for_a + for_b + for_c);
}

bool Scenery::is_inside_solid(const Vec3& point) const {
  // Going up, each solid around the point is left once more than it is entered.
  int depth = 0;
  for_each({point, {plan(point), infinity}}, [&](const Face& face) {
    if (face.closed_solid && crossing(face.corners, point, 2).value_or(0) > 0) {
      depth += face.normal.z > 0 ? 1 : -1;
    }
  });
  return depth > 0 || (has_declared_solids_ && is_inside_declared_solid(point));
}

bool Scenery::is_inside_declared_solid(const Vec3& point) const {
  // Each crossing, as its piece and a bit for one of the six directions.
  thread_local std::vector<std::pair<std::uint32_t, unsigned>> crossings;
  crossings.clear();
  for (int axis = 0; axis < 3; ++axis) {
    Bounds line{point, point};
    line.min[axis] = -infinity;
    line.max[axis] = infinity;
    for_each(line, [&](const Face& face) {
      if (face.declared_solid == 0) return;
      if (const std::optional<double> offset = crossing(face.corners, point, axis)) {
        crossings.emplace_back(face.declared_solid, (*offset > 0 ? 1U : 8U) << unsigned(axis));
      }
    });
  }
  std::sort(crossings.begin(), crossings.end());
  unsigned odd = 0;
  for (std::size_t i = 0; i < crossings.size(); ++i) {
    odd ^= crossings[i].second;
    if (i + 1 < crossings.size() && crossings[i + 1].first == crossings[i].first) continue;
    if (std::popcount(odd) >= 4) return true;
    odd = 0;
  }
  return false;
}

}  // namespace populace
