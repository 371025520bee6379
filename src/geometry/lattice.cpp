#include "geometry/lattice.hpp"

#include "core/elementary.hpp"
#include "geometry/prism.hpp"

namespace populace {
namespace {

/// A centre must be this far inside, so that rounding never decides one on the boundary.
constexpr double margin = 1e-7;

std::vector<double> circle_crossings(double radius, double y) {
  if (std::abs(y) >= radius - margin) return {};
  const double half_chord = std::sqrt(radius * radius - y * y);
  return {-half_chord, half_chord};
}

}  // namespace

std::optional<Lattice> Lattice::fit(const Region& region, const Vec2& cell, double angle_degrees) {
  const bool is_circle = region.shape == Region::Shape::circle;
  const auto [sine, cosine] = portable::sincos_degrees(angle_degrees);
  Lattice lattice;
  lattice.origin_ = is_circle ? region.center : region.outline.front();
  lattice.along_ = {cosine, sine};
  lattice.cell_width_ = cell.x;

  Bounds extent = is_circle ? Bounds{Vec3(-region.radius), Vec3(region.radius)} : Bounds();
  std::vector<Vec2> outline;
  for (const Vec2& corner : region.outline) {
    const Vec2 offset = corner - lattice.origin_;
    outline.emplace_back(glm::dot(lattice.along_, offset), cross(lattice.along_, offset));
    extent.add(Vec3(outline.back(), 0));
  }
  if (extent.size().y / cell.y > most_rows) return std::nullopt;

  std::uint64_t stretches = 0;
  for (std::uint64_t row = 0;; ++row) {
    const double y = extent.min.y + (static_cast<double>(row) + 0.5) * cell.y;
    if (y >= extent.max.y - margin) return lattice;
    const std::vector<double> crossings =
        is_circle ? circle_crossings(region.radius, y) : outline_crossings(outline, y);
    // A row counts once for each time that it enters the region.
    stretches += crossings.size() / 2;
    if (stretches > most_rows) return std::nullopt;
    for (std::size_t i = 1; i < crossings.size(); i += 2) {
      const double first = std::ceil((crossings[i - 1] + margin - extent.min.x) / cell.x - 0.5);
      const double last = std::floor((crossings[i] - margin - extent.min.x) / cell.x - 0.5);
      if (last < first) continue;
      if (static_cast<double>(lattice.size_) + last - first >= most_cells) return std::nullopt;
      lattice.runs_.push_back({lattice.size_, {extent.min.x + (first + 0.5) * cell.x, y}});
      lattice.size_ += static_cast<std::uint64_t>(last - first) + 1;
    }
  }
}

Vec2 Lattice::point(std::uint64_t cell, const Vec2& shift) const {
  const Run& run = *(std::ranges::upper_bound(runs_, cell, {}, &Run::first_cell) - 1);
  const Vec2 local =
      run.first_center + Vec2(static_cast<double>(cell - run.first_cell) * cell_width_, 0) + shift;
  return origin_ + (along_ * local.x + Vec2(-along_.y, along_.x) * local.y);
}

}  // namespace populace
