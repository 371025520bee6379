#pragma once

#include <bit>

#include "render/lanes.hpp"

// A number for each of eight rays. These belong in functions marked POPULACE_HOT, where they fill
// one register of AVX2, and on the stack alone: what lasts is kept in arrays of floats.
namespace populace::render {

inline constexpr int wide_count = 8;
using Wide = float __attribute__((vector_size(32)));
/// From a comparison, -1 where it holds and 0 elsewhere.
using WideIntegers = std::int32_t __attribute__((vector_size(32)));
using WideTriple = TripleOf<Wide>;

// GCC makes one instruction of this shuffle, and five of a list of eight.
template <>
inline Wide all<Wide>(float value) {
  const Lanes four = all(value);
  return __builtin_shufflevector(four, four, 0, 0, 0, 0, 0, 0, 0, 0);
}
inline Wide wide(float value) { return all<Wide>(value); }
inline WideTriple wide(Float4 v) { return spread<Wide>(v); }
inline WideIntegers wide_integers(std::uint32_t value) {
  return std::bit_cast<WideIntegers>(wide(std::bit_cast<float>(value)));
}

inline auto join(auto low, auto high) {
  return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
}
inline auto low_half(auto eight) { return __builtin_shufflevector(eight, eight, 0, 1, 2, 3); }
inline auto high_half(auto eight) { return __builtin_shufflevector(eight, eight, 4, 5, 6, 7); }

inline Wide min(Wide a, Wide b) { return a < b ? a : b; }
/// Gives `b` where `a` is not a number, as min() does.
inline Wide max(Wide a, Wide b) { return a > b ? a : b; }
inline Wide clamp(Wide a, float low, float high) { return min(max(a, wide(low)), wide(high)); }
inline Wide abs(Wide a) { return max(a, -a); }
inline Wide sqrt(Wide a) {
#pragma GCC unroll 8
  for (int lane = 0; lane < wide_count; ++lane) a[lane] = std::sqrt(a[lane]);
  return a;
}
inline WideIntegers truncate(Wide a) { return __builtin_convertvector(a, WideIntegers); }
inline Wide to_lanes(WideIntegers a) { return __builtin_convertvector(a, Wide); }
inline Wide select(WideIntegers mask, Wide yes, Wide no) { return mask < 0 ? yes : no; }
inline WideIntegers select(WideIntegers mask, WideIntegers yes, WideIntegers no) {
  return mask < 0 ? yes : no;
}
inline WideTriple select(WideIntegers mask, const WideTriple& yes, const WideTriple& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}
inline WideTriple unit(const WideTriple& v) { return v * (1 / sqrt(dot(v, v) + 1e-36F)); }
inline WideTriple cross(const WideTriple& a, const WideTriple& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// A bit for each lane in which a comparison holds, from the lowest up.
inline unsigned bits_of(WideIntegers holds) {
#ifdef __SSE__
  return _mm_movemask_ps(std::bit_cast<Lanes>(low_half(holds))) |
         _mm_movemask_ps(std::bit_cast<Lanes>(high_half(holds))) << 4;
#else
  unsigned bits = 0;
  for (int lane = 0; lane < wide_count; ++lane) bits |= (holds[lane] & 1U) << lane;
  return bits;
#endif
}
inline constexpr unsigned all_eight = 0xff;

/// Eight points, each with its fourth number.
struct Gathered {
  WideTriple three;
  Wide fourth;
};

/// `point_of(lane)` gives a Float4.
inline Gathered gather(const auto& point_of) {
  const Wide a = join(point_of(0), point_of(4)), b = join(point_of(1), point_of(5));
  const Wide c = join(point_of(2), point_of(6)), d = join(point_of(3), point_of(7));
  const Wide low_ab = __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
  const Wide low_cd = __builtin_shufflevector(c, d, 0, 8, 1, 9, 4, 12, 5, 13);
  const Wide high_ab = __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
  const Wide high_cd = __builtin_shufflevector(c, d, 2, 10, 3, 11, 6, 14, 7, 15);
  return {{__builtin_shufflevector(low_ab, low_cd, 0, 1, 8, 9, 4, 5, 12, 13),
           __builtin_shufflevector(low_ab, low_cd, 2, 3, 10, 11, 6, 7, 14, 15),
           __builtin_shufflevector(high_ab, high_cd, 0, 1, 8, 9, 4, 5, 12, 13)},
          __builtin_shufflevector(high_ab, high_cd, 2, 3, 10, 11, 6, 7, 14, 15)};
}

/// Points, directions or colours, kept as a row for each axis.
template <std::size_t size>
struct alignas(32) Planes {
  std::array<float, size> x, y, z;

  [[nodiscard]] Float4 operator[](int at) const { return Float4{x[at], y[at], z[at], 0}; }
  [[nodiscard]] WideTriple eight(int first) const {
    return {load<Wide>(&x[first]), load<Wide>(&y[first]), load<Wide>(&z[first])};
  }
  void set(int at, Float4 value) {
    x[at] = value[0];
    y[at] = value[1];
    z[at] = value[2];
  }
  template <typename Vector>
  void set(int first, const TripleOf<Vector>& values) {
    store(&x[first], values.x);
    store(&y[first], values.y);
    store(&z[first], values.z);
  }
};

}  // namespace populace::render
