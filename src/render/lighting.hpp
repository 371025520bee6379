#pragma once

#include <vector>

#include "render/tracer.hpp"

namespace populace::render {

/// How a light reaches eight points.
struct Arrival {
  WideTriple direction;  ///< Toward the light, of unit length.
  Wide reach;            ///< How far something could stand in its way.
  Wide share;            ///< Of the light's colour, on a surface that faces it.
};

/// The sun or a lamp.
class Light {
 public:
  explicit Light(const Sun& sun);
  Light(const Lamp& lamp, Float4 position);

  [[nodiscard]] Arrival arrival(const WideTriple& points) const {
    if (is_sun_) return {wide(place_), wide(endless), wide(1)};
    const WideTriple way = wide(place_) - points;
    const Wide distance = max(sqrt(dot(way, way)), wide(1e-3F));
    const WideTriple direction = way * (1 / distance);
    const Wide inside =
        clamp((-dot(direction, wide(axis_)) - wide(edge_)) * wide(edge_steepness_), 0, 1);
    const Wide outside_ball = max(distance, wide(radius_));
    return {direction, max(distance - wide(radius_ + mounting_gap), wide(0)),
            inside * inside * (3 - 2 * inside) / (outside_ball * outside_ball)};
  }

  struct Ray {
    Float4 direction;
    float reach;
  };
  /// From `point` to the spot of the light that `on_disc`, a point of the unit disc, picks.
  [[nodiscard]] Ray ray(Float4 point, const std::array<float, 2>& on_disc) const;

  Float4 color;  ///< Times its strength.

 private:
  /// A lamp that lies in a ceiling or a wall is not shaded by it.
  static constexpr float mounting_gap = 0.005;

  bool is_sun_ = false;
  Float4 place_{};    ///< The lamp's position, or the direction of the sun.
  float radius_ = 0;  ///< For the sun, at a distance of 1.
  Float4 axis_{};
  float edge_ = -1;  ///< The cosine at which a spot ends.
  float edge_steepness_ = 1;
};

class SkyLight {
 public:
  explicit SkyLight(const Sky& sky);

  [[nodiscard]] bool is_dark() const { return greatest(zenith_ + horizon_ + ground_) <= 0; }

  /// Seen along unit directions with these Zs.
  template <typename Vector>
  [[nodiscard]] TripleOf<Vector> seen(Vector z) const {
    return spread<Vector>(horizon_) + spread<Vector>(zenith_ - horizon_) * sqrt(max(z, Vector{})) +
           spread<Vector>(ground_ - horizon_) * clamp(-8 * z, 0, 1);
  }
  /// On open matt white whose normals have these Zs.
  [[nodiscard]] WideTriple on_matt(Wide z) const {
    return wide(sideways_) + (wide(slope_) + wide(curve_) * z) * z;
  }

 private:
  Float4 zenith_, horizon_, ground_;
  Float4 sideways_{}, slope_{}, curve_{};
};

/// The lights of one picture.
struct Lighting {
  Lighting(const Tracer& tracer, Float4 eye);

  /// Ends rays toward the light at `ceiling`.
  [[nodiscard]] float below_ceiling(Float4 from, Float4 direction, float reach) const {
    if (ceiling == endless || !(direction[2] > 0)) return reach;
    return std::min(std::max((ceiling - from[2]) / direction[2], 0.0F), reach);
  }

  SkyLight sky;
  bool casts_shadows;
  /// The first `sharp_count` are small, and cast hard shadows, which each sample tests. The others'
  /// shadows are gathered in the LightGrid.
  std::vector<Light> lights;
  std::size_t sharp_count = 0;
  /// Nothing above this height keeps light out. It opens a roof where the scene names no lights.
  float ceiling = endless;
};

}  // namespace populace::render
