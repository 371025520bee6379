#include "geometry/prism.hpp"

#include <numbers>

namespace populace {
namespace {

constexpr double touching = 1e-8;

bool straddles(const Vec2& a, const Vec2& b, double y) { return (a.y > y) != (b.y > y); }

double x_at(const Vec2& a, const Vec2& b, double y) {
  return a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
}

/// Cuts the polygon into trapezoids, at the y of every corner.
TriangleSampler triangulate(std::span<const Vec2> outline) {
  std::vector<double> levels;
  for (const Vec2& corner : outline) levels.push_back(corner.y);
  std::sort(levels.begin(), levels.end());

  TriangleSampler triangles;
  std::vector<Vec2> sides;  // Each edge's x at the strip's two limits.
  for (std::size_t level = 1; level < levels.size(); ++level) {
    const double low = levels[level - 1], high = levels[level];
    if (low == high) continue;
    sides.clear();
    for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
      const Vec2 &a = outline[before], &b = outline[i];
      if (straddles(a, b, low)) sides.emplace_back(x_at(a, b, low), x_at(a, b, high));
    }
    std::stable_sort(sides.begin(), sides.end(),
                     [](const Vec2& a, const Vec2& b) { return a.x + a.y < b.x + b.y; });
    for (std::size_t i = 1; i < sides.size(); i += 2) {
      const Vec2 &left = sides[i - 1], &right = sides[i];
      triangles.add(std::array{Vec3(left.x, low, 0), Vec3(right.x, low, 0), Vec3(right.y, high, 0),
                               Vec3(left.y, high, 0)});
    }
  }
  return triangles;
}

/// A box seen from above is the sum of its three edges, so their normals are all its sides'.
bool crosses_footprint(const OrientedBox& box, const Vec2& start, const Vec2& end) {
  const Vec2 a = start - plan(box.center), b = end - plan(box.center);
  for (const Vec2& edge : {b - a, plan(box.axes[0]), plan(box.axes[1]), plan(box.axes[2])}) {
    const double length = glm::length(edge);
    if (length < 1e-9) continue;
    const Vec2 normal = Vec2(-edge.y, edge.x) / length;
    const double from = glm::dot(normal, a), to = glm::dot(normal, b);
    const double distance = std::max(std::min(from, to), -std::max(from, to));
    if (distance >= box.reach({normal, 0}) - touching) return false;
  }
  return true;
}

double distance_in_plan(const OrientedBox& box, const Vec2& point) {
  std::array<Vec2, 8> corners;
  for (unsigned i = 0; i < corners.size(); ++i) corners[i] = plan(box.corner_offset(i));
  std::array<Vec2, 16> hull;
  Polygon footprint;
  for (const Vec2& corner : std::span(hull).first(convex_hull(corners, hull))) {
    footprint.add({corner, 0});
  }
  const Vec2 offset = point - plan(box.center);
  return glm::distance(plan(nearest_in_plan(footprint.corners(), offset)), offset);
}

}  // namespace

Prism::Prism(Region region) : region_(std::move(region)) {
  if (region_.shape == Region::Shape::circle) {
    bounds_ = {{region_.center - region_.radius, 0}, {region_.center + region_.radius, 0}};
  } else {
    for (const Vec2& corner : region_.outline) bounds_.add(Vec3(corner, 0));
  }
  bounds_.min.z = region_.bottom;
  bounds_.max.z = region_.top;
  if (region_.shape == Region::Shape::polygon) triangles_ = triangulate(region_.outline);
}

double Prism::area() const {
  if (region_.shape == Region::Shape::polygon) return triangles_.area();
  const double around = bounds_.size().x * bounds_.size().y;
  return region_.shape == Region::Shape::box ? around : around * std::numbers::pi / 4;
}

Vec2 Prism::center() const {
  return region_.shape == Region::Shape::circle ? region_.center : centroid(region_.outline);
}

Vec2 Prism::draw(Random& random) const {
  if (region_.shape == Region::Shape::polygon) return plan(triangles_.draw(random));
  while (true) {
    const double x = random.uniform(bounds_.min.x, bounds_.max.x);
    const double y = random.uniform(bounds_.min.y, bounds_.max.y);
    if (region_.shape == Region::Shape::box || contains({x, y})) return {x, y};
  }
}

bool Prism::contains(const Vec2& point) const {
  if (region_.shape == Region::Shape::circle) {
    return glm::distance(point, region_.center) <= region_.radius + touching;
  }
  if (!(point.x >= bounds_.min.x - touching && point.x <= bounds_.max.x + touching &&
        point.y >= bounds_.min.y - touching && point.y <= bounds_.max.y + touching)) {
    return false;
  }
  if (region_.shape == Region::Shape::box) return true;

  const std::vector<Vec2>& outline = region_.outline;
  bool inside = false;
  for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
    const Vec2 a = outline[before] - point, b = outline[i] - point;
    if (straddles(a, b, 0) && x_at(a, b, 0) > 0) inside = !inside;
  }
  return inside || distance_to_edge(point) <= touching;
}

double Prism::distance_to_edge(const Vec2& point) const {
  if (region_.shape == Region::Shape::circle) {
    return std::abs(glm::distance(point, region_.center) - region_.radius);
  }
  const std::vector<Vec2>& outline = region_.outline;
  double least = infinity;
  for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
    const Vec2 a = outline[before] - point, b = outline[i] - point;
    least = std::min(least, glm::length(a + (b - a) * nearest_share(a, b, Vec2(0))));
  }
  return least;
}

bool Prism::is_entered_by(const OrientedBox& box) const {
  if (contains(plan(box.center))) return true;
  if (region_.shape == Region::Shape::circle) {
    return distance_in_plan(box, region_.center) < region_.radius - touching;
  }
  const std::vector<Vec2>& outline = region_.outline;
  for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
    if (crosses_footprint(box, outline[before], outline[i])) return true;
  }
  return false;
}

std::vector<double> outline_crossings(std::span<const Vec2> outline, double y) {
  std::vector<double> crossings;
  for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
    const Vec2 &a = outline[before], &b = outline[i];
    if (straddles(a, b, y)) crossings.push_back(x_at(a, b, y));
  }
  std::sort(crossings.begin(), crossings.end());
  return crossings;
}

}  // namespace populace
