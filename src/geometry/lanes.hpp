#pragma once

#include <bit>
#include <cstdint>

// Four numbers at once, in the vector instructions that every processor has.
namespace populace {

using FloatLanes = float __attribute__((vector_size(16)));
using WordLanes = std::uint32_t __attribute__((vector_size(16)));
/// What comparing lanes gives: all ones where it holds.
using MaskLanes = std::int32_t __attribute__((vector_size(16)));

/// A bit for each lane that holds.
inline unsigned lane_bits(MaskLanes mask) {
#ifdef __SSE__
  return __builtin_ia32_movmskps(std::bit_cast<FloatLanes>(mask));
#else
  return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
#endif
}

}  // namespace populace
