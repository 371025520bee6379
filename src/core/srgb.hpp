#pragma once

#include <algorithm>

#include "core/elementary.hpp"

namespace populace {

/// A colour channel from 0 to 1, as people and most files write it, made linear. What is out of
/// range is brought into it.
inline double linear_from_srgb(double value) {
  if (!(value > 0)) return 0;
  if (value <= 0.04045) return value / 12.92;
  return std::min(1.0, portable::exp(2.4 * portable::log((value + 0.055) / 1.055)));
}

}  // namespace populace
