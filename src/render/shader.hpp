#pragma once

#include "render/light_grid.hpp"
#include "render/lighting.hpp"
#include "render/surfaces.hpp"

namespace populace::render {

struct Shaded {
  Triples color;  ///< Linear, from 0 to 1.
  /// Differs between two rays that met different triangles, or different hard shadows.
  PerRay<std::uint32_t> patch;
};

/// Finds the colours that a camera's rays bring back.
class Shader {
 public:
  Shader(const Tracer& tracer, const Lens& lens, const Lighting& lighting, const LightGrid& grid);

  [[nodiscard]] Shaded shade(const ImagePoints& points, const Packet& view,
                             const Surfaces& surfaces) const;

 private:
  const Tracer& tracer_;
  const Lighting& lighting_;
  const LightGrid& grid_;
  float pixel_width_;
  float gain_;
};

}  // namespace populace::render
