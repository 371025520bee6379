#pragma once

#include <vector>

#include "render/lens.hpp"
#include "render/tracer.hpp"

namespace populace::render {

/// What the rays through the centres of a lens's pixels hit. Where triangles are large in the
/// image, it is many times quicker to find the pixels of each than to trace each pixel. So meshes
/// that are coarse for their size there are drawn, and rays look only for the others.
class Raster {
 public:
  static constexpr int longest_side = 64;

  /// The image is cut into tiles of `side` pixels: a multiple of 4, up to `longest_side`.
  /// The tracer and the lens must outlive the raster.
  Raster(const Tracer& tracer, const Lens& lens, int width, int height, int side);

  [[nodiscard]] int tile_count() const { return static_cast<int>(bins_.size()); }

  class Tile {
   public:
    /// Tiles count in rows from the top left. Any number may be drawn at once.
    Tile(const Raster& raster, int number);

    /// As tracing would leave the rays of the block of four by four from the tile's pixel (x, y).
    /// Those that lie beyond the image's edges mean nothing.
    void look(int x, int y, Packet& packet) const;

    const int left, top;

   private:
    struct Plane;
    /// By block, and then as in a packet.
    template <typename Value>
    using ByPixel = std::array<Value, std::size_t{longest_side} * longest_side>;

    [[nodiscard]] int place(int x, int y) const {
      return (y & ~3) * raster_.side_ + 4 * (x + y % 4);
    }
    void draw(std::uint32_t number);
    /// Whether two surfaces coincide at a pixel of the block, with nothing drawn before them.
    [[nodiscard]] bool shows_tie(int block) const;

    const Raster& raster_;
    bool is_drawn_;
    alignas(64) ByPixel<float> nearness_;  ///< 1 over the depth; 0 for nothing.
    ByPixel<float> u_, v_;                 ///< Times the nearness.
    ByPixel<std::uint32_t> outline_;
    bool has_ties_ = false;
    ByPixel<float> tied_;  ///< The nearness of the nearest tie; set only with `has_ties_`.
  };

 private:
  /// Pixels from `min` to `max`, both included.
  struct Span {
    glm::ivec2 min, max;

    [[nodiscard]] bool empty() const { return min.x > max.x || min.y > max.y; }
    [[nodiscard]] double area() const { return (max.x - min.x + 1.0) * (max.y - min.y + 1); }
  };

  /// A triangle in the image. Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous
  /// Coordinates", 1997, which needs no clipping.
  struct Outline {
    /// Their products with (x, y, 1) are each corner's share of the hit, over its depth.
    std::array<Vec3, 3> shares;
    Span span;
    float least_nearness, most_nearness;
    const Shape* cut_from;  ///< Null for a solid triangle.
  };

  struct Bin {
    std::vector<std::uint32_t> outlines;
    double work = 0;  ///< The area of their spans in the tile.
  };

  /// Which of the tracer's indices rays must still search.
  enum Rest : std::uint8_t { environment = 1, placements = 2 };

  /// A point p of the shape is at `linear * p + shift` as (x * depth, y * depth, depth).
  void add(const Shape& shape, const Mat3& linear, const Vec3& shift, TriangleKey first, Rest rest);
  void add(const std::array<Vec3, 3>& corners, const TriangleKey& key, const Shape* cut_from);
  void leave_to_rays(const Span& span, Rest rest);
  /// Around what the image shows of the hull of these points.
  [[nodiscard]] Span span_of(std::span<const Vec3> points) const;
  [[nodiscard]] std::size_t patch_of(int x, int y) const;

  const Tracer& tracer_;
  const Lens& lens_;
  glm::ivec2 size_;
  int side_, columns_;
  /// What is left of the limits that keep drawing cheaper than tracing.
  double spare_triangles_, spare_visits_;
  std::vector<Vec3> points_;  ///< Of the shape at hand.
  std::vector<Outline> outlines_;
  std::vector<TriangleKey> keys_;   ///< By outline.
  std::vector<Bin> bins_;           ///< By tile.
  std::vector<std::uint8_t> rest_;  ///< By patch of the image.
  std::uint8_t rest_everywhere_ = 0;
};

}  // namespace populace::render
