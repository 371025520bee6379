#pragma once

namespace populace::stage {

/// The share of a spot's solid angle over which its light fades, in images and exports alike.
inline constexpr double spot_blend = 0.3;

}  // namespace populace::stage
