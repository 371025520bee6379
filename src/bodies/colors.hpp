#pragma once

#include <cstdint>

#include "core/math.hpp"
#include "core/srgb.hpp"

namespace populace::bodies {

/// 0xrrggbb as sRGB from 0 to 1.
inline Vec3 from_hex(std::uint32_t color) {
  return Vec3(color >> 16U, (color >> 8U) & 255U, color & 255U) / 255.0;
}

inline Vec3 linear_color(const Vec3& srgb) {
  return {linear_from_srgb(srgb.x), linear_from_srgb(srgb.y), linear_from_srgb(srgb.z)};
}

}  // namespace populace::bodies
