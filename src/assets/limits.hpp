#pragma once

#include <cstdint>

#include "core/files.hpp"

// Each of these is listed in docs/limits.md.
namespace populace {

inline constexpr std::uint64_t largest_mesh_file = 2047 * mebibyte;
inline constexpr std::uint64_t largest_image_file = 256 * mebibyte;
inline constexpr std::uint64_t largest_mtl_file = 16 * mebibyte;
/// Of a texture that is to be decoded.
inline constexpr std::int64_t texture_side = 8192;
inline constexpr std::int64_t most_texture_pixels = texture_side * texture_side;
/// Counted with every instance.
inline constexpr std::uint64_t most_triangles = 40'000'000;
inline constexpr std::uint64_t most_parts = 1'000'000;
/// The memory for all parts' names, their ancestors' included.
inline constexpr std::uint64_t most_name_bytes = 512 * mebibyte;
inline constexpr std::size_t deepest_hierarchy = 1000;
inline constexpr int deepest_gltf_json = 200;
/// The parts of a glTF file may share their data, so its size bounds none of these three.
inline constexpr std::uint64_t most_sparse_elements = 20'000'000;
inline constexpr std::uint64_t most_embedded_image_bytes = largest_mesh_file;
/// Vertices times the morph targets and sets of joints that move them, over all nodes.
inline constexpr std::uint64_t most_vertex_moves = 1'000'000'000;
inline constexpr std::size_t most_face_corners = 20'000;
inline constexpr double largest_coordinate = 1e12;

/// What populace-import may use: a base, and more for a larger file.
inline constexpr std::uint64_t import_seconds = 10;
inline constexpr std::uint64_t import_seconds_per_mebibyte = 2;
inline constexpr std::uint64_t import_memory = 2048 * mebibyte;
inline constexpr std::uint64_t import_memory_per_byte = 100;

}  // namespace populace
