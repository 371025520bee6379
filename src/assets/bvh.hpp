#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"
#include "core/math.hpp"

namespace populace {

// Each of these is listed in docs/limits.md.
inline constexpr std::uint64_t largest_bvh_file = 256 * mebibyte;
inline constexpr std::size_t most_bvh_joints = 2000;
inline constexpr std::size_t most_bvh_frames = 250'000;

/// A file of Biovision's motion format, in its own units and axes.
struct Bvh {
  struct Channel {
    bool turns = false;  ///< By degrees about the axis. Otherwise it is a position along it.
    std::uint8_t axis = 0;
  };

  struct Joint {
    std::string name;  ///< Empty for an end site.
    int parent = -1;   ///< An earlier joint's index, or -1 for a root.
    Vec3 offset{0};
    std::vector<Channel> channels{};
  };

  std::vector<Joint> joints;
  std::size_t frames = 0;  ///< At least 1.
  double frame_time = 0;   ///< In seconds. Above 0 where there are several frames.
  /// By frame, by joint and then by channel.
  std::vector<double> values;
};

/// Throws InputError at the line and column of a mistake in `file`.
Bvh parse_bvh(std::string_view text, const std::string& file);

}  // namespace populace
