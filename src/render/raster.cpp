#include "render/raster.hpp"

#include <utility>

#include <glm/matrix.hpp>

namespace populace::render {
namespace {

/// A mesh is drawn where its box in the image has this many pixels for each triangle.
constexpr double pixels_a_triangle = 8;
constexpr double most_triangles = 200'000;
/// A tile whose triangles' spans would cover it more often than this is traced.
constexpr double most_layers = 48;
/// Bounds the time that is spent on finding each triangle's tiles.
constexpr double visits_a_pixel = 0.25;
constexpr int patch_side = 8;
/// In pixels. Each triangle grows by more than floats can err within a tile, so that no pixel slips
/// between two.
constexpr double overlap = 3e-5;
/// A triangle whose shares change faster than this from pixel to pixel is seen edge on.
constexpr double steepest = 1e9;
/// In pixels: more than rounding can move a ray, or a corner of a box.
constexpr double margin = 0.01;
/// Surfaces this close, as a share of their depth, coincide. Rays decide which shows, since they
/// take a pixel's other samples, and the colour must be that of the mask.
constexpr float tie = 2e-6F;

Vec3 widen(Float4 v) { return {v[0], v[1], v[2]}; }

double slope_of(const Vec3& plane) { return std::abs(plane.x) + std::abs(plane.y); }

}  // namespace

Raster::Raster(const Tracer& tracer, const Lens& lens, int width, int height, int side)
    : tracer_(tracer),
      lens_(lens),
      size_(width, height),
      side_(side),
      columns_((width + side - 1) / side),
      spare_triangles_(most_triangles),
      spare_visits_(visits_a_pixel * width * height),
      bins_(static_cast<std::size_t>(columns_) * ((height + side - 1) / side)),
      rest_(patch_of(0, height + patch_side)) {
  const Vec3 right = widen(lens.right), down = widen(lens.down), eye = widen(lens.eye);
  const Mat3 to_image = glm::inverse(
      Mat3(right, down,
           widen(lens.forward) - right * double{lens.center_x} - down * double{lens.center_y}));
  unsigned geometry = 0;
  for (const Shape& item : tracer.backdrop.items) {
    add(item, to_image, to_image * -eye, {no_index, geometry}, environment);
    geometry += Shape::geometry_count;
  }
  const std::vector<Placement>& placed = tracer.arrangement.placements;
  for (unsigned index = 0; index < placed.size() && (rest_everywhere_ & placements) == 0; ++index) {
    const Prototype* prototype = tracer.prototype_of(index);
    if (prototype == nullptr) continue;
    const Vec3 pivot = to_vec3(placed[index].position) - tracer.backdrop.scene.local_origin;
    add(prototype->shape, to_image * linear_part(placed[index]), to_image * (pivot - eye),
        {index, 0}, placements);
  }
}

std::size_t Raster::patch_of(int x, int y) const {
  return static_cast<std::size_t>(y / patch_side) * (size_.x / patch_side + 1) + x / patch_side;
}

Raster::Span Raster::span_of(std::span<const Vec3> points) const {
  const Vec2 last(size_ - 1);
  Vec2 low(infinity), high(-infinity);
  unsigned outside = ~0U;  // A bit for each side of the view that all points lie beyond.
  bool reaches_behind = false;
  for (const Vec3& p : points) {
    outside &= unsigned{p.z <= 0} | unsigned{p.x < -p.z} << 1U | unsigned{p.y < -p.z} << 2U |
               unsigned{p.x > size_.x * p.z} << 3U | unsigned{p.y > size_.y * p.z} << 4U;
    reaches_behind = reaches_behind || !(p.z > 0);
  }
  if (outside != 0) return {glm::ivec2(0), glm::ivec2(-1)};
  if (reaches_behind) return {glm::ivec2(0), size_ - 1};
  for (const Vec3& p : points) {
    const Vec2 pixel = plan(p) / p.z;
    low = glm::min(low, pixel);
    high = glm::max(high, pixel);
  }
  // Moved to where casting rounds the right way.
  return {size_ - glm::ivec2(last + 1.0 - glm::clamp(low - margin, Vec2(0), last + 1.0)),
          glm::ivec2(glm::clamp(high + margin, Vec2(-1), last) + 1.0) - 1};
}

void Raster::add(const Shape& shape, const Mat3& linear, const Vec3& shift, TriangleKey first,
                 Rest rest) {
  const auto triangles = static_cast<double>(shape.mesh().triangles.size());
  if (triangles == 0) return;
  const Bounds& box = shape.bounds();
  std::array<Vec3, 8> corners{linear * box.min + shift};
  for (int axis = 0, known = 1; axis < 3; ++axis, known *= 2) {
    for (int i = 0; i < known; ++i)
      corners[known + i] = corners[i] + linear[axis] * box.size()[axis];
  }
  const Span span = span_of(corners);
  if (span.empty()) return;
  if (triangles * pixels_a_triangle > span.area() || triangles > spare_triangles_) {
    return leave_to_rays(span, rest);
  }
  spare_triangles_ -= triangles;

  points_.resize(shape.mesh().positions.size());
  for (std::uint32_t i = 0; i < points_.size(); ++i)
    points_[i] = linear * widen(shape.point(i)) + shift;
  for (unsigned kind = 0; kind < Shape::geometry_count; ++kind) {
    TriangleKey key{first.placement, first.geometry + kind, 0};
    for (const Triangle& triangle : shape.triangles(kind)) {
      if (spare_visits_ < 0) return leave_to_rays(span, rest);
      const auto [a, b, c] = triangle.corners;
      add({points_[a], points_[b], points_[c]}, key, kind == Shape::cut ? &shape : nullptr);
      ++key.primitive;
    }
  }
}

void Raster::add(const std::array<Vec3, 3>& corners, const TriangleKey& key,
                 const Shape* cut_from) {
  const Span span = span_of(corners);
  if (span.empty()) return;
  const auto& [a, b, c] = corners;
  const double scale = 1 / glm::dot(a, glm::cross(b - a, c - a));
  const std::array shares{glm::cross(b, c) * scale, glm::cross(c, a) * scale,
                          glm::cross(a, b) * scale};
  if (!(slope_of(shares[0]) + slope_of(shares[1]) + slope_of(shares[2]) < steepest)) return;

  const auto number = static_cast<std::uint32_t>(outlines_.size());
  const auto nearness = [](double depth) { return static_cast<float>(1 / std::max(depth, 1e-30)); };
  outlines_.push_back({shares, span, nearness(std::max({a.z, b.z, c.z})),
                       nearness(std::min({a.z, b.z, c.z})), cut_from});
  keys_.push_back(key);
  const glm::ivec2 first = span.min / side_, last = span.max / side_;
  spare_visits_ -= Span{first, last}.area();
  for (int row = first.y; row <= last.y; ++row) {
    for (int column = first.x; column <= last.x; ++column) {
      const glm::ivec2 corner = glm::ivec2(column, row) * side_;
      const Span part{glm::max(span.min, corner), glm::min(span.max, corner + side_ - 1)};
      const auto is_beside = [&](const Vec3& share) {
        const Vec3 best(share.x > 0 ? part.max.x : part.min.x,
                        share.y > 0 ? part.max.y : part.min.y, 1);
        return glm::dot(share, best) < -margin * slope_of(share);
      };
      if (std::ranges::any_of(shares, is_beside)) continue;
      Bin& bin = bins_[row * columns_ + column];
      bin.outlines.push_back(number);
      bin.work += part.area();
    }
  }
}

void Raster::leave_to_rays(const Span& span, Rest rest) {
  // Rays round more than this does, so they get a pixel more.
  const glm::ivec2 first = glm::max(span.min - 1, 0), last = glm::min(span.max + 1, size_ - 1);
  if (first == glm::ivec2(0) && last == size_ - 1) rest_everywhere_ |= rest;
  if ((rest_everywhere_ & rest) != 0) return;
  for (int y = first.y - first.y % patch_side; y <= last.y; y += patch_side) {
    for (std::size_t at = patch_of(first.x, y); at <= patch_of(last.x, y); ++at) rest_[at] |= rest;
  }
}

/// A value that runs straight across a tile.
struct Raster::Tile::Plane {
  Plane(const Vec3& plane, const Vec3& corner, double lift)
      : across(wide(static_cast<float>(plane.x))),
        down(wide(static_cast<float>(plane.y))),
        start(wide(static_cast<float>(glm::dot(plane, corner) + lift * slope_of(plane)))) {}

  [[nodiscard]] Wide at(Wide x, Wide y) const { return across * x + (down * y + start); }

  Wide across, down, start;
};

POPULACE_HOT void Raster::Tile::draw(std::uint32_t number) {
  const Outline& outline = raster_.outlines_[number];
  const auto& shares = outline.shares;
  const Vec3 corner(left, top, 1);
  const Plane first(shares[0], corner, overlap), second(shares[1], corner, overlap),
      third(shares[2], corner, overlap), depths(shares[0] + shares[1] + shares[2], corner, 0);
  const Wide least = wide(outline.least_nearness), most = wide(outline.most_nearness);
  const glm::ivec2 from = glm::max(outline.span.min - glm::ivec2(left, top), 0);
  const glm::ivec2 to = glm::min(outline.span.max - glm::ivec2(left, top), raster_.side_ - 1);
  // Where each edge crosses a pair of rows, which spares the pixels well beside the triangle.
  const auto of_edges = [&](Wide Plane::*part) {
    return Float4{(first.*part)[0], (second.*part)[0], (third.*part)[0], 0};
  };
  const Float4 across = of_edges(&Plane::across), down = of_edges(&Plane::down);
  const Float4 start = of_edges(&Plane::start) + max(down, all(0));
  const Integers is_upright = abs(across) > 1e-3F * abs(down);
  const Float4 run = is_upright ? -1 / across : all(0);
  for (int y = from.y & ~1; y <= to.y; y += 2) {
    const Float4 crossings = clamp((down * static_cast<float>(y) + start) * run, -2, longest_side);
    const auto begin =
        static_cast<int>(greatest(is_upright && across > 0 ? crossings : all(0)) - 0.5F);
    const auto end =
        static_cast<int>(1 - greatest(is_upright && across < 0 ? -crossings : all(-longest_side)));
    const int x = std::max(from.x, begin) & ~3;
    if (end < 0) continue;
    const Wide ys = wide(static_cast<float>(y)) + Wide{0, 0, 0, 0, 1, 1, 1, 1};
    Wide xs = wide(static_cast<float>(x)) + Wide{0, 1, 2, 3, 0, 1, 2, 3};
    const int last = place(std::min(to.x, end), y);
    for (int at = place(x, y); at <= last; at += 16, xs += 4) {
      const Wide u = second.at(xs, ys), v = third.at(xs, ys);
      const Wide nearness = min(max(depths.at(xs, ys), least), most);
      const Wide before = load<Wide>(&nearness_[at]);
      const WideIntegers is_inside = min(min(u, v), first.at(xs, ys)) >= 0;
      const WideIntegers is_tied =
          is_inside & (max(nearness - before, before - nearness) < before * tie);
      if (bits_of(is_tied) != 0) {
        // Neighbours in one surface meet on their edge, which is no tie.
        const auto inset = [&](int side) {
          return static_cast<float>(margin * slope_of(shares[side]));
        };
        const WideIntegers is_within =
            is_tied & (first.at(xs, ys) > inset(0)) & (u > inset(1)) & (v > inset(2));
        if (!std::exchange(has_ties_, true)) tied_.fill(0);
        store(&tied_[at], select(is_within, before, load<Wide>(&tied_[at])));
      }
      WideIntegers wins = is_inside & (nearness > before);
      const unsigned winners = bits_of(wins);
      if (winners == 0) continue;
      if (outline.cut_from != nullptr) {
        std::array<std::int32_t, wide_count> kept{};
        const auto us = std::bit_cast<std::array<float, wide_count>>(u / nearness);
        const auto vs = std::bit_cast<std::array<float, wide_count>>(v / nearness);
        for (unsigned rest = winners; rest != 0; rest &= rest - 1) {
          const int lane = std::countr_zero(rest);
          if (!outline.cut_from->is_hole(raster_.keys_[number].primitive, us[lane], vs[lane]))
            kept[lane] = -1;
        }
        wins = load<WideIntegers>(kept.data());
      }
      store(&nearness_[at], select(wins, nearness, before));
      store(&u_[at], select(wins, u, load<Wide>(&u_[at])));
      store(&v_[at], select(wins, v, load<Wide>(&v_[at])));
      store(&outline_[at], select(wins, wide_integers(number), load<WideIntegers>(&outline_[at])));
    }
  }
}

Raster::Tile::Tile(const Raster& raster, int number)
    : left(number % raster.columns_ * raster.side_),
      top(number / raster.columns_ * raster.side_),
      raster_(raster),
      is_drawn_(raster.bins_[number].work <= most_layers * raster.side_ * raster.side_) {
  if (!is_drawn_) return;
  const int pixels = raster.side_ * raster.side_;
  for (ByPixel<float>* values : {&nearness_, &u_, &v_}) std::fill_n(values->begin(), pixels, 0);
  std::fill_n(outline_.begin(), pixels, no_index);
  for (const std::uint32_t outline : raster.bins_[number].outlines) draw(outline);
}

bool Raster::Tile::shows_tie(int block) const {
  int count = 0;
  for (int at = block; at < block + packet_size; ++at) {
    count += tied_[at] > nearness_[at] * (1 - 2 * tie) ? 1 : 0;
  }
  return count > 0;
}

POPULACE_HOT void Raster::Tile::look(int x, int y, Packet& packet) const {
  raster_.lens_.aim(ImagePoints::block(left + x, top + y, 1), packet);
  const Tracer& tracer = raster_.tracer_;
  const int block = place(x, y);
  if (!is_drawn_ || (has_ties_ && shows_tie(block)))
    return tracer.intersect(packet, Rays::coherent);
  for (int first = 0; first < packet_size; first += wide_count) {
    store(packet.query.ray.tfar + first, 1 / load<Wide>(&nearness_[block + first]));
  }
  const unsigned rest =
      raster_.rest_everywhere_ | raster_.rest_[raster_.patch_of(left + x, top + y)];
  if ((rest & environment) != 0) tracer.backdrop.environment.intersect(packet, Rays::coherent);
  if ((rest & placements) != 0) tracer.placements().intersect(packet, Rays::coherent);

  RTCHit16& hit = packet.query.hit;
  for (int first = 0; first < packet_size; first += wide_count) {
    const int at = block + first;
    const auto outlines = load<WideIntegers>(&outline_[at]);
    const WideIntegers is_drawn = (outlines != -1) & ~packet.hits(first);
    const Wide depth = load<Wide>(packet.query.ray.tfar + first);
    const Wide u = clamp(load<Wide>(&u_[at]) * depth, 0, 1);
    const Wide v = min(max(load<Wide>(&v_[at]) * depth, wide(0)), 1 - u);
    store(hit.u + first, select(is_drawn, u, load<Wide>(hit.u + first)));
    store(hit.v + first, select(is_drawn, v, load<Wide>(hit.v + first)));
    for (unsigned lanes = bits_of(is_drawn); lanes != 0;) {
      const std::uint32_t outline = outline_[at + std::countr_zero(lanes)];
      const WideIntegers same = is_drawn & (outlines == wide_integers(outline));
      lanes &= ~bits_of(same);
      const auto put = [&](unsigned* numbers, unsigned number) {
        store(numbers + first,
              select(same, wide_integers(number), load<WideIntegers>(numbers + first)));
      };
      const TriangleKey& key = raster_.keys_[outline];
      put(hit.instID[0], key.placement);
      put(hit.geomID, key.geometry);
      put(hit.primID, key.primitive);
    }
  }
}

}  // namespace populace::render
