#pragma once

#include <numbers>

#include "core/random.hpp"
#include "render/wide.hpp"

// From random numbers to the directions of rays.
namespace populace::render {

/// Three numbers from 0 up to 1.
inline Float4 random_three(Random& random) {
  const std::uint64_t bits = random.bits();
  const auto part = [&](unsigned shift) { return static_cast<int>((bits >> shift) & 0x1fffffU); };
  return to_lanes(Integers{part(0), part(21), part(42), 0}) * 0x1p-21F;
}

/// Three numbers from 0 up to 1, of which any run of `index` covers the cube evenly.
/// Roberts, "The Unreasonable Effectiveness of Quasirandom Sequences", 2018, with the golden ratio.
inline Float4 even_three(Float4 start, int index) {
  const Float4 point =
      start + Float4{0.7548776662F, 0.5698402910F, 0.6180339887F, 0} * static_cast<float>(index);
  return point - to_lanes(truncate(point));
}

/// Uniform over the unit disc, from the first two of `numbers`.
inline std::array<float, 2> on_disc(Float4 numbers) {
  const float radius = std::sqrt(numbers[0]);
  const float angle = 2 * std::numbers::pi_v<float> * numbers[1];
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

/// Mirrors a direction that would go into the surface.
inline Float4 out_of(Float4 face, Float4 direction) {
  return direction - face * (2 * std::min(dot(face, direction), 0.0F));
}

/// As often in each direction as it lights a matt surface.
inline Float4 matt_direction(Float4 normal, Float4 face, Float4 numbers) {
  const auto [right, up] = across(normal);
  const auto [x, y] = on_disc(numbers);
  return out_of(face, right * x + up * y + normal * std::sqrt(1 - numbers[0]));
}

/// The same for eight surfaces, from two numbers for each.
inline WideTriple matt_directions(const WideTriple& normal, const WideTriple& face, Wide outward,
                                  Wide around) {
  // Taylor's series for half the angle from the opposite direction, which is within a quarter turn.
  const Wide half = std::numbers::pi_v<float> * (around - 0.5F), s = half * half;
  const Wide sine = half * (1 + s * (-1.0F / 6 + s * (1.0F / 120 + s * (-1.0F / 5040))));
  const Wide cosine = 1 + s * (-0.5F + s * (1.0F / 24 + s * (-1.0F / 720 + s * (1.0F / 40320))));
  const Wide radius = sqrt(outward);
  const Wide x = radius * (2 * sine * sine - 1), y = radius * (-2 * sine * cosine);
  // As across() does.
  const Wide sign = normal.z < 0 ? wide(-1) : wide(1);
  const Wide a = -1 / (sign + normal.z), b = normal.x * normal.y * a;
  const WideTriple right{1 + sign * normal.x * normal.x * a, sign * b, -sign * normal.x};
  const WideTriple up{b, sign + normal.y * normal.y * a, -normal.y};
  const WideTriple direction = right * x + up * y + normal * sqrt(1 - outward);
  return direction - face * (2 * min(dot(face, direction), wide(0)));
}

/// The unit direction `incoming`, mirrored in a facet that is drawn from the GGX distribution.
inline Float4 glossy_direction(Float4 incoming, Float4 normal, Float4 face, float roughness,
                               Float4 numbers) {
  const auto [right, up] = across(normal);
  const auto [x, y] = on_disc(numbers);
  const Float4 facet =
      unit((right * x + up * y) * (roughness * roughness) + normal * std::sqrt(1 - numbers[0]));
  return out_of(face, incoming - facet * (2 * dot(facet, incoming)));
}

}  // namespace populace::render
