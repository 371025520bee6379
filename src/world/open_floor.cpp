#include "world/open_floor.hpp"

namespace populace::world {
namespace {

constexpr double narrowest_cell = 0.2;
constexpr double usual_cells = 16'384;
constexpr double most_across = 4096;
/// Beyond the zone, for the things that overhang its edge.
constexpr int border_cells = 4;
/// Above these, the triangles themselves are as quick.
constexpr int most_cells_asked = 400;
constexpr std::size_t most_faces = 64;
/// Cells overlap by this, so that it does not matter into which a point is rounded.
constexpr double overlap = 1e-5;
/// Faces are widened by this, so that rounding leaves no sliver between neighbours.
constexpr double seam = 1e-9;

/// Whether the triangles, anticlockwise, cover all of `piece`. May give up, and say no.
bool covers(std::span<const Triangle> triangles, const Polygon& piece, int& steps_left) {
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    if (--steps_left < 0 || piece.size() > Polygon::capacity - 3) return false;
    std::array<Linear, 3> sides;
    Polygon rest = piece;
    for (int i = 0; i < 3; ++i) {
      const Vec3& start = triangles[index][i];
      const Vec2 along = glm::normalize(plan(triangles[index][(i + 1) % 3] - start));
      sides[i] = {{-along.y, along.x, 0}, seam - cross(along, plan(start))};
      rest.clip(sides[i]);
    }
    if (rest.empty()) continue;
    rest = piece;
    return std::ranges::all_of(sides, [&](const Linear& side) {
      if (rest.range(side).first >= 0) return true;
      Polygon outside = rest;
      outside.clip(-side);
      rest.clip(side);
      return covers(triangles.subspan(index + 1), outside, steps_left);
    });
  }
  return false;
}

bool is_same_plane(const Face& a, const Face& b) {
  return &a == &b || (a.is_level() && b.is_level() && a.corners[0].z == b.corners[0].z);
}

}  // namespace

OpenFloor::OpenFloor(const Scenery& scenery, const Prism& zone, const scene::PartSelection& ground)
    : scenery_(scenery), zone_(zone), ground_(ground) {
  const Vec2 low = plan(glm::max(zone.bounds().min, scenery.bounds().min));
  const Vec2 size = plan(glm::min(zone.bounds().max, scenery.bounds().max)) - low;
  // What is inside a declared solid changes from point to point, with no face between.
  if (!(size.x > 0 && size.y > 0) || scenery.has_declared_solids()) return;
  const double width = std::max({narrowest_cell, std::sqrt(size.x * size.y / usual_cells),
                                 std::max(size.x, size.y) / most_across});
  corner_ = low - border_cells * width;
  cells_per_metre_ = 1 / width;
  const auto cells_across = [&](double length) {
    return ((static_cast<int>(length / width) + 2 * border_cells) / block_side + 1) * block_side;
  };
  columns_ = cells_across(size.x);
  rows_ = cells_across(size.y);
  cells_ = std::vector<std::atomic<Cell>>(static_cast<std::size_t>(columns_) * rows_);
  blocks_ = std::vector<std::atomic<Cell>>(cells_.size() / block_side / block_side);
}

const Face* OpenFloor::under(const Bounds& extent, Room& room) const {
  const Vec2 low = (plan(extent.min) - corner_) * cells_per_metre_;
  const Vec2 high = (plan(extent.max) - corner_) * cells_per_metre_;
  if (!(low.x >= 0 && low.y >= 0 && high.x < columns_ && high.y < rows_) ||
      (high.x - low.x + 1) * (high.y - low.y + 1) > most_cells_asked) {
    return nullptr;
  }
  const std::uint32_t first = cell(static_cast<int>(low.x), static_cast<int>(low.y)).face;
  if (first == closed) return nullptr;
  const Face& floor = scenery_.face(first - 1);
  float least = INFINITY;
  bool has_paint = false;
  for (auto row = static_cast<int>(low.y); row <= static_cast<int>(high.y); ++row) {
    for (auto column = static_cast<int>(low.x); column <= static_cast<int>(high.x); ++column) {
      const auto [face, headroom] = cell(column, row);
      if (face != first && (face == closed || !is_same_plane(floor, scenery_.face(face - 1)))) {
        return nullptr;
      }
      least = std::min(least, std::abs(headroom));
      has_paint |= headroom < 0;
    }
  }
  room = {zone_.region().top + least, has_paint};
  return &floor;
}

const Face* OpenFloor::top_face(const Vec2& point) const {
  const Region& zone = zone_.region();
  double top = -infinity;
  scenery_.for_each_landing(
      point, zone.bottom, zone.top,
      [&](const Landing& landing) { top = std::max(top, landing.point.z); }, overlap);
  std::pair<double, const Face*> lowest{infinity, nullptr};
  scenery_.for_each_landing(point, top - thickest_paint, top, [&](const Landing& landing) {
    const Face& face = *landing.face;
    if (ground_[face.item][face.part]) lowest = std::min(lowest, {landing.point.z, &face});
  });
  return lowest.second;
}

OpenFloor::Cell OpenFloor::work_out(int column, int row) const {
  const int across = column / block_side, down = row / block_side;
  const Cell block = recall(blocks_[down * (columns_ / block_side) + across], [&] {
    return survey(across * block_side, down * block_side, block_side);
  });
  return block.face != closed && block.headroom > 0 ? block : survey(column, row, 1);
}

OpenFloor::Cell OpenFloor::survey(int column, int row, int side) const {
  constexpr Cell no_floor{closed};
  const Vec2 middle = corner_ + (Vec2(column, row) + side / 2.0) / cells_per_metre_;
  const Face* floor = top_face(middle);
  if (floor == nullptr) return no_floor;

  // About the cell's middle, where the seam is more than the rounding of any coordinate.
  const Vec3 origin(middle, Scenery::height_at(floor->corners, middle));
  const double half = side / 2.0 / cells_per_metre_ + overlap;
  const Bounds own{Vec3(-half), Vec3(half)};
  const Linear above{floor->normal, 0};
  const double rise =
      half * (std::abs(floor->normal.x) + std::abs(floor->normal.y)) / floor->normal.z;
  const Region& zone = zone_.region();
  if (origin.z - rise < zone.bottom || origin.z + rise + thickest_paint > zone.top) return no_floor;

  std::vector<const Face*> faces;
  double headroom = 1e30;
  bool has_paint = false;
  const Bounds shaft{{middle - half, origin.z - rise}, {middle + half, infinity}};
  const bool is_broken = scenery_.any(shaft, [&](const Face& face) {
    const auto& [a, b, c] = face.corners;
    Polygon part(std::array{a - origin, b - origin, c - origin});
    if (!part.clip(own, 0) || !part.clip(own, 1)) return false;
    if (is_same_plane(face, *floor)) {
      if (ground_[face.item][face.part]) faces.push_back(&face);
    } else if (const double height = part.range(above).second; height <= thickest_paint) {
      has_paint = has_paint || height > 0;
    } else {
      headroom = std::min(headroom, origin.z + bounds_of(part.corners()).min.z - zone.top);
    }
    return faces.size() > most_faces || headroom <= overlap;
  });
  if (is_broken || scenery_.is_inside_solid(
                       origin + floor->normal * ((has_paint ? thickest_paint : 0) + overlap / 2)))
    return no_floor;

  std::ranges::sort(faces);  // The tree's order differs between processors.
  std::vector<Triangle> triangles;
  for (const Face* face : faces) {
    const auto& [a, b, c] = face->corners;
    Triangle& corners = triangles.emplace_back(Triangle{a - origin, b - origin, c - origin});
    if (signed_plan_area(corners) < 0) std::swap(corners[1], corners[2]);
  }
  const Polygon square(std::array<Vec3, 4>{
      {{-half, -half, 0}, {half, -half, 0}, {half, half, 0}, {-half, half, 0}}});
  int steps = 64 * most_faces;
  if (!covers(triangles, square, steps)) return no_floor;
  return {scenery_.id_of(*floor) + 1,
          static_cast<float>(headroom * (has_paint ? -1 : 1) * (1 - 1e-6))};
}

}  // namespace populace::world
