#include "render/silhouette.hpp"

#include <algorithm>

#include <glm/common.hpp>

namespace populace::render {
namespace {

constexpr int most_samples = 987;  // With 610, neighbours in Fibonacci's series.
constexpr int lattice_step = 610;
/// An object beside the camera has no end in the image's plane, so its area is counted this many
/// widths and heights beyond each edge.
constexpr double widest_reach = 8;
constexpr double nearest_depth = 1e-4;
constexpr double box_margin = 1e-3;

/// Over the unit square. A Fibonacci lattice, unlike a grid, has a row and a column for each point:
/// upright and level edges, which are the usual ones, do not fool it. The points come in bands,
/// each from left to right, so that those of a packet lie close together.
std::vector<Vec2> lattice() {
  constexpr int band = 125;
  std::vector<Vec2> points(most_samples);
  for (int i = 0; i < most_samples; ++i) {
    points[i] = (Vec2(i * lattice_step % most_samples, i) + 0.5) / double{most_samples};
  }
  for (int first = 0; first < most_samples; first += band) {
    std::sort(points.begin() + first, points.begin() + std::min(first + band, most_samples),
              [](const Vec2& a, const Vec2& b) { return a.x < b.x; });
  }
  return points;
}

}  // namespace

Silhouette::Silhouette(const FrameScene& frame, const Camera& camera, const Picture& picture,
                       std::span<const std::uint32_t> ids, const ViewBox& box)
    : frame_(frame),
      camera_(camera),
      picture_(picture),
      ids_(ids),
      box_{box.center, box.half_extents + box_margin, box.axes},
      image_{Pixel(0), Pixel(camera.size[0], camera.size[1])},
      reach_(project_box()),
      inside_{glm::max(reach_.min, image_.min), glm::min(reach_.max, image_.max)} {}

Silhouette::Span Silhouette::project_box() const {
  const auto corner = [&](unsigned bits) {
    const Vec3 signs = Vec3(bits & 1U, bits >> 1U & 1U, bits >> 2U) * 2.0 - 1.0;
    return box_.center + box_.axes * (signs * box_.half_extents);
  };
  Bounds bounds;
  const auto add = [&](const Vec3& p) {
    bounds.add({camera_.focal_length[0] * p.x / p.z + camera_.principal_point[0],
                camera_.focal_length[1] * p.y / p.z + camera_.principal_point[1], 0});
  };
  for (unsigned bits = 0; bits < 8; ++bits) {
    const Vec3 from = corner(bits);
    if (from.z < nearest_depth) continue;
    add(from);
    for (const unsigned axis : {1U, 2U, 4U}) {
      const Vec3 to = corner(bits ^ axis);
      if (to.z < nearest_depth) add(glm::mix(from, to, (from.z - nearest_depth) / (from.z - to.z)));
    }
  }
  if (bounds.empty()) return {};
  const Vec2 size(image_.max);
  const auto limited = [&](const Vec2& p) {
    return Pixel(glm::clamp(p, -widest_reach * size, (widest_reach + 1) * size));
  };
  return {limited(glm::ceil(plan(bounds.min))), limited(glm::floor(plan(bounds.max)) + 1.0)};
}

double Silhouette::far_side(const Pixel& pixel) const {
  const Vec3 ray((pixel.x - camera_.principal_point[0]) / camera_.focal_length[0],
                 (pixel.y - camera_.principal_point[1]) / camera_.focal_length[1], 1);
  double enters = 0, leaves = infinity;
  for (int axis = 0; axis < 3; ++axis) {
    const double inverse = 1 / glm::dot(box_.axes[axis], ray);
    const double middle = glm::dot(box_.axes[axis], box_.center);
    const double first = (middle - box_.half_extents[axis]) * inverse;
    const double second = (middle + box_.half_extents[axis]) * inverse;
    enters = std::max(enters, std::min(first, second));
    leaves = std::min(leaves, std::max(first, second));
  }
  return enters <= leaves ? leaves : 0;
}

bool Silhouette::may_be_hidden(const Pixel& pixel, std::span<const std::uint32_t> kin) const {
  const std::size_t at = static_cast<std::size_t>(pixel.y) * picture_.width + pixel.x;
  const float depth = picture_.depth[at];
  return depth > 0 && std::ranges::find(kin, picture_.ids[at]) == kin.end() &&
         depth < far_side(pixel);
}

double Silhouette::area_among(const Span& span, const auto& is_in_doubt) const {
  const Pixel size = glm::max(span.max - span.min, 0);
  const double area = static_cast<double>(size.x) * size.y;
  const int samples = static_cast<int>(std::min<double>(area, most_samples));
  static const std::vector<Vec2> spreads = lattice();
  std::vector<Vec2> points;
  points.reserve(samples);
  for (int i = 0; i < samples; ++i) {
    const Pixel pixel = span.min + (area > samples ? Pixel(spreads[i] * Vec2(size))
                                                   : Pixel(i % size.x, i / size.x));
    if (is_in_doubt(pixel)) points.emplace_back(pixel);
  }
  if (points.empty()) return 0;
  const std::vector<std::uint8_t> covered = frame_.covers(camera_, ids_[0], Worn::with, points);
  return static_cast<double>(std::ranges::count(covered, 1)) * area / samples;
}

double Silhouette::hidden_pixels(std::span<const std::uint32_t> kin) const {
  return area_among(inside_, [&](const Pixel& pixel) { return may_be_hidden(pixel, kin); });
}

double Silhouette::outside_pixels() const {
  if (reach_.min == inside_.min && reach_.max == inside_.max) return 0;
  return area_among(
      reach_, [&](const Pixel& pixel) { return !image_.contains(pixel) && far_side(pixel) > 0; });
}

PixelBox Silhouette::whole_box(const PixelBox& shown) const {
  Span whole{Pixel(shown.left, shown.top),
             Pixel(shown.left + shown.width, shown.top + shown.height)};
  std::vector<Vec2> points;
  // Every 16th row first: what the box holds by then needs no ray.
  for (const int step : {16, 1}) {
    for (int y = inside_.min.y; y < inside_.max.y; y += step) {
      points.clear();
      for (int x = inside_.min.x; x < inside_.max.x; ++x) {
        if (!whole.contains({x, y}) && may_be_hidden({x, y}, ids_)) points.emplace_back(x, y);
      }
      const std::vector<std::uint8_t> covered = frame_.covers(camera_, ids_[0], Worn::with, points);
      for (std::size_t i = 0; i < points.size(); ++i) {
        const Pixel pixel(points[i]);
        if (covered[i] != 0) whole = {glm::min(whole.min, pixel), glm::max(whole.max, pixel + 1)};
      }
    }
  }
  const glm::uvec2 corner(whole.min), size(whole.max - whole.min);
  return {corner.x, corner.y, size.x, size.y};
}

}  // namespace populace::render
