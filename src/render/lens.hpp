#pragma once

#include "populace/view.hpp"
#include "render/embree.hpp"

namespace populace::render {

/// Points of an image, in pixels, one for each ray of a packet.
struct ImagePoints {
  alignas(16) PerRay<float> x{};
  alignas(16) PerRay<float> y{};

  /// Four by four from `left` and `top`, in rows, `step` apart.
  static ImagePoints block(float left, float top, float step) {
    ImagePoints points;
    for (int first = 0; first < packet_size; first += wide_count) {
      const Wide rows = Wide{0, 0, 0, 0, 1, 1, 1, 1} + wide(0.25F * static_cast<float>(first));
      store(&points.x[first], wide(left) + Wide{0, 1, 2, 3, 0, 1, 2, 3} * wide(step));
      store(&points.y[first], wide(top) + rows * wide(step));
    }
    return points;
  }
};

/// Makes a camera's rays. Each goes one metre along the camera's Z in one length, so that the
/// distance of its hit is the depth.
struct Lens {
  /// `eye` is the camera's position among the points that the rays will meet, and `linear` takes
  /// the world's directions there.
  Lens(const Camera& camera, Float4 eye, const Mat3& linear = Mat3(1))
      : eye(eye),
        right(to_float4(linear * to_vec3(camera.rotation[0]) / camera.focal_length[0])),
        down(to_float4(linear * to_vec3(camera.rotation[1]) / camera.focal_length[1])),
        forward(to_float4(linear * to_vec3(camera.rotation[2]))),
        center_x(static_cast<float>(camera.principal_point[0])),
        center_y(static_cast<float>(camera.principal_point[1])) {}

  /// With one pixel in the middle of each square of `step` by `step` of this lens's.
  [[nodiscard]] Lens coarser(int step) const {
    const auto scale = static_cast<float>(step);
    Lens lens = *this;
    lens.right *= scale;
    lens.down *= scale;
    lens.center_x = (center_x + 0.5F) / scale - 0.5F;
    lens.center_y = (center_y + 0.5F) / scale - 0.5F;
    return lens;
  }

  void aim(const ImagePoints& points, Packet& packet) const {
    for (int first = 0; first < packet_size; first += wide_count) {
      const WideTriple direction = wide(forward) +
                                   wide(right) * (load<Wide>(&points.x[first]) - wide(center_x)) +
                                   wide(down) * (load<Wide>(&points.y[first]) - wide(center_y));
      packet.aim_eight(first, wide(eye), direction, wide(endless), ~WideIntegers{});
    }
  }

  Float4 eye;
  Float4 right, down;  ///< How a ray's direction changes from one pixel to the next.
  Float4 forward;
  float center_x, center_y;
};

}  // namespace populace::render
