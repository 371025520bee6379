#pragma once

#include "core/math.hpp"
#include "populace/view.hpp"

// In glTF and in USD, cameras and lights point along their own -Z, with +Y up.
namespace populace::formats {

/// Metres from a camera to the nearest and the farthest that it shows.
inline constexpr double near_clip = 0.01;
inline constexpr double far_clip = 100'000;

inline Mat3 frame_of(const Camera& camera) {
  return {to_vec3(camera.rotation[0]), -to_vec3(camera.rotation[1]), -to_vec3(camera.rotation[2])};
}

/// For a light that shines along this unit direction.
inline Mat3 frame_along(const Vec3& direction) {
  const Vec3 other = std::abs(direction.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(0, 1, 0);
  const Vec3 right = glm::normalize(glm::cross(direction, other));
  return {right, glm::cross(right, direction), -direction};
}

}  // namespace populace::formats
