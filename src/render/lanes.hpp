#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "core/math.hpp"

/// Marks the definition of a function in which pictures spend their time. It is compiled whole,
/// once for any processor and once with AVX2, and the two give the same numbers.
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__OPTIMIZE__) && !defined(__clang__)
#define POPULACE_HOT __attribute__((flatten, target_clones("avx2", "default")))
#else
#define POPULACE_HOT
#endif

// Four floats in one register, used in two ways: as one point or colour, or as one number for each
// of four rays.
namespace populace::render {

/// A point, a direction or a colour, and a fourth number that is 0 unless it is given a meaning.
using Float4 = float __attribute__((vector_size(16)));
/// A number for each of four rays.
using Lanes = Float4;
/// From a comparison, -1 where it holds and 0 elsewhere.
using Integers = std::int32_t __attribute__((vector_size(16)));

template <typename Vector = Lanes>
Vector all(float value) {
  return Vector{value, value, value, value};
}
inline Lanes min(Lanes a, Lanes b) { return a < b ? a : b; }
/// Gives `b` where `a` is not a number, as min() does.
inline Lanes max(Lanes a, Lanes b) { return a > b ? a : b; }
inline Lanes clamp(Lanes a, float low, float high) { return min(max(a, all(low)), all(high)); }
inline Lanes abs(Lanes a) { return max(a, -a); }
inline Lanes sqrt(Lanes a) {
#ifdef __SSE__
  return _mm_sqrt_ps(a);
#else
  return Lanes{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
#endif
}
inline Integers truncate(Lanes a) { return __builtin_convertvector(a, Integers); }
inline Lanes to_lanes(Integers a) { return __builtin_convertvector(a, Lanes); }
inline float sum(Lanes a) {
  a += __builtin_shufflevector(a, a, 2, 3, 0, 1);
  return a[0] + a[1];
}
inline float greatest(Lanes a) {
  a = max(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
  return a[0] > a[1] ? a[0] : a[1];
}

template <typename Vector = Lanes>
Vector load(const void* from) {
  Vector value;
  std::memcpy(&value, from, sizeof value);
  return value;
}
template <typename Vector>
void store(void* to, Vector value) {
  std::memcpy(to, &value, sizeof value);
}

/// Of a point, a direction or a colour.
template <typename Three>
Float4 to_float4(const Three& v) {
  return Float4{static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2]), 0};
}
inline Float4 with_fourth(Float4 v, float fourth) {
  return __builtin_shufflevector(v, all(fourth), 0, 1, 2, 7);
}
inline float dot(Float4 a, Float4 b) { return sum(a * b); }
inline Float4 cross(Float4 a, Float4 b) {
  const auto turn = [](Float4 v) { return __builtin_shufflevector(v, v, 1, 2, 0, 3); };
  return turn(a * turn(b) - turn(a) * b);
}
/// Zero stays zero.
inline Float4 unit(Float4 v) { return v * (1 / std::sqrt(dot(v, v) + 1e-36F)); }

/// Two unit vectors square to each other and to the unit vector `axis`.
/// Duff and others, "Building an Orthonormal Basis, Revisited", 2017.
inline std::array<Float4, 2> across(Float4 axis) {
  const float sign = std::copysign(1.0F, axis[2]);
  const float a = -1 / (sign + axis[2]);
  const float b = axis[0] * axis[1] * a;
  return {Float4{1 + sign * axis[0] * axis[0] * a, sign * b, -sign * axis[0], 0},
          Float4{b, sign + axis[1] * axis[1] * a, -axis[1], 0}};
}

/// A point, a direction or a colour for each of several rays.
template <typename Vector>
struct TripleOf {
  Vector x, y, z;

  [[nodiscard]] Float4 lane(int index) const { return Float4{x[index], y[index], z[index], 0}; }

  friend TripleOf operator+(const TripleOf& a, const TripleOf& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend TripleOf operator-(const TripleOf& a, const TripleOf& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend TripleOf operator*(const TripleOf& a, const TripleOf& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
  }
  friend TripleOf operator*(const TripleOf& a, Vector b) { return {a.x * b, a.y * b, a.z * b}; }
  friend TripleOf operator+(const TripleOf& a, Vector b) { return {a.x + b, a.y + b, a.z + b}; }
  friend Vector dot(const TripleOf& a, const TripleOf& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
  }
};

template <typename Vector = Lanes>
TripleOf<Vector> spread(Float4 v) {
  return {all<Vector>(v[0]), all<Vector>(v[1]), all<Vector>(v[2])};
}

}  // namespace populace::render
