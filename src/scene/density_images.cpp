#include "scene/density_images.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "assets/limits.hpp"
#include "assets/png_image.hpp"
#include "core/named_files.hpp"
#include "core/text.hpp"
#include "scene/limits.hpp"

namespace populace::scene {
namespace {

/// Of the stored values, with the weights of ITU-R BT.709, as seen over black. In no set unit.
float luminance(const PngImage& image, std::size_t pixel) {
  const auto at = [&](std::size_t channel) -> double { return image.sample(pixel, channel); };
  const double grey = image.has_color() ? 2126 * at(0) + 7152 * at(1) + 722 * at(2) : at(0);
  return static_cast<float>(image.has_alpha() ? grey * at(image.channels - 1) : grey);
}

DensityImage load(const std::filesystem::path& path, std::size_t pixels_left, Inputs& inputs) {
  require_file(path);
  const Location where{path.string()};
  const PngImage png =
      decode_png(inputs.read(path, largest_image_file), where, [&](const PngHeader& header) {
        if (std::size_t{header.width} * header.height <= pixels_left) return;
        throw InputError(
            where, fmt::format("with {} x {} more, the scene's images are above the "
                               "limit of {} pixels; scale the image down",
                               header.width, header.height, with_commas(most_density_pixels)));
      });
  DensityImage image{png.width, png.height, {}};
  image.values.resize(image.width * image.height);
  for (std::size_t i = 0; i < image.values.size(); ++i) image.values[i] = luminance(png, i);
  const float greatest = std::ranges::max(image.values);
  if (greatest == 0) {
    throw InputError(where, "the image is all black or transparent; paint white where things go");
  }
  for (float& value : image.values) value /= greatest;
  return image;
}

}  // namespace

std::vector<DensityImage> load_density_images(const Description& description, Inputs& inputs) {
  std::vector<DensityImage> images;
  std::size_t pixels_left = most_density_pixels;
  for (const Population& population : description.populations) {
    DensityImage& image = images.emplace_back();
    if (population.spread.kind != Spread::Kind::image) continue;
    try {
      image = load(description.folder / population.spread.file, pixels_left, inputs);
    } catch (const InputError& error) {
      population.spread.origin.fail(error.what());
    }
    pixels_left -= image.values.size();
  }
  return images;
}

}  // namespace populace::scene
