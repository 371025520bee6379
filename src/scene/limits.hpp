#pragma once

#include <cstddef>
#include <cstdint>

#include "core/field.hpp"

// What a scene may ask for, so that no later arithmetic overflows. docs/limits.md lists these.
namespace populace::scene {

/// Metres from the origin, along each axis.
inline constexpr double farthest = 1e8;
/// Metres.
inline constexpr double shortest = 1e-4;

inline constexpr Range coordinates{-farthest, farthest};
inline constexpr Range lengths{shortest, farthest};
inline constexpr Range distances{0, farthest};
inline constexpr Range angles{-1e6, 1e6};
inline constexpr Range scales{1e-6, 1e6};
inline constexpr Range weights{0, 1e15};
inline constexpr Range shares{0, 1};
/// For each square metre.
inline constexpr Range densities{0, 1e6};

inline constexpr std::uint64_t largest_count = 1'000'000'000'000'000;
inline constexpr std::uint32_t most_attempts = 100'000;
inline constexpr std::size_t most_corners = 4'096;
inline constexpr std::size_t most_spline_points = 100'000;
inline constexpr std::size_t most_choices = 4'096;
inline constexpr std::size_t most_levels = 1'024;
inline constexpr std::size_t most_lanes = 64;
inline constexpr std::size_t most_colliders = 64;
inline constexpr std::size_t most_sockets = 1'024;
/// Along each axis.
inline constexpr std::uint32_t most_tiles = 100'000;
inline constexpr std::uint32_t largest_cast = 1'000'000;
inline constexpr std::uint32_t most_variants = 1'024;
/// Of one group and of all, with the groups within them written out.
inline constexpr std::size_t most_members = 256;
inline constexpr std::size_t most_scene_members = 100'000;
/// Pairs of a population and one of its classes; and of a population and one that anchors it.
inline constexpr std::size_t most_links = 10'000'000;
/// Of the images of all spreads together.
inline constexpr std::size_t most_density_pixels = std::size_t{2} * 8'192 * 8'192;
/// Bytes of a name, pattern, path or `ref`.
inline constexpr std::size_t longest_text = 4'096;
/// Populations times environment items: each population has its own choice of ground.
inline constexpr std::size_t most_ground_choices = 10'000'000;
/// Of all environment items and pool entries together.
inline constexpr std::size_t most_scene_triangles = 100'000'000;

}  // namespace populace::scene
