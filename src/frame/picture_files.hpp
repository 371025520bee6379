#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/png.hpp"
#include "populace/scene.hpp"
#include "render/renderer.hpp"

namespace populace::frame {

/// The files of each camera, then the label record. Throws RunError above the limits on ids.
std::vector<File> picture_files(const render::Renderer& renderer, const scene::LoadedScene& scene,
                                const Arrangement& arrangement, std::span<const Output> outputs);

/// Reads back an image of `rgb`, `normals` or `preview`. Throws InputError for a file that is
/// missing, damaged or of another size.
formats::RgbImage read_rgb_image(const std::filesystem::path& file,
                                 const std::array<std::uint32_t, 2>& size);
/// The same for `masks`.
std::vector<std::uint32_t> read_mask(const std::filesystem::path& file,
                                     const std::array<std::uint32_t, 2>& size);

/// The bytes of any of a camera's files. Throws InputError for far more than its `size` can need.
std::string read_camera_file(const std::filesystem::path& file,
                             const std::array<std::uint32_t, 2>& size);

/// The size of each camera's images, in the order of their names.
std::vector<std::array<std::uint32_t, 2>> camera_sizes(const scene::Description& scene);

}  // namespace populace::frame
