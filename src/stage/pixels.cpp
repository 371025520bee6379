#include "stage/pixels.hpp"

#include <climits>
#include <cstring>
#include <memory>

#include <spng.h>
#include <stb_image.h>

#include "assets/limits.hpp"

namespace populace::stage {
namespace {

/// Of a PNG's texts and profiles, unpacked.
constexpr std::size_t largest_chunk = std::size_t{64} << 20U;

int wrap(double coordinate, int mode, int size) {
  if (mode == mirrored_repeat) {
    coordinate = 1 - std::abs(coordinate - 2 * std::floor(coordinate / 2) - 1);
  } else if (mode != clamp_to_edge) {
    coordinate -= std::floor(coordinate);
  }
  return coordinate > 0 ? static_cast<int>(std::min(coordinate * size, size - 1.0)) : 0;
}

Pixels reduce(const stbi_uc* source, int width, int height, int longest_side) {
  Pixels pixels{std::min(width, longest_side), std::min(height, longest_side), {}};
  pixels.values.reserve(static_cast<std::size_t>(pixels.width) * pixels.height);
  if (pixels.width == width && pixels.height == height) {
    pixels.values.resize(static_cast<std::size_t>(width) * height);
    std::memcpy(pixels.values.data(), source, 4 * pixels.values.size());
    return pixels;
  }
  const auto start = [](std::int64_t index, int from, int to) { return index * from / to; };
  for (int row = 0; row < pixels.height; ++row) {
    const std::int64_t top = start(row, height, pixels.height);
    const std::int64_t bottom = start(row + 1, height, pixels.height);
    for (int column = 0; column < pixels.width; ++column) {
      const std::int64_t left = start(column, width, pixels.width);
      const std::int64_t right = start(column + 1, width, pixels.width);
      std::array<std::int64_t, 4> sum{};
      for (std::int64_t y = top; y < bottom; ++y) {
        for (std::int64_t x = left; x < right; ++x) {
          for (int c = 0; c < 4; ++c) sum[c] += source[4 * (y * width + x) + c];
        }
      }
      auto& mean = pixels.values.emplace_back();
      for (int c = 0; c < 4; ++c) mean[c] = sum[c] / ((bottom - top) * (right - left));
    }
  }
  return pixels;
}

/// Not by stb, which unpacks all that a file holds before it asks how much the image needs.
std::optional<Pixels> decode_png(std::string_view bytes, int longest_side) {
  // As lenient as viewers are: a wrong checksum loses no texture.
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32),
                                                           spng_ctx_free);
  spng_set_crc_action(png.get(), SPNG_CRC_USE, SPNG_CRC_USE);
  spng_set_chunk_limits(png.get(), largest_chunk, largest_chunk);
  spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
  spng_ihdr header{};
  if (spng_get_ihdr(png.get(), &header) != 0) return std::nullopt;
  if (std::int64_t{header.width} * header.height > most_texture_pixels) return std::nullopt;
  Pixels pixels{static_cast<int>(header.width), static_cast<int>(header.height), {}};
  pixels.values.resize(std::size_t{header.width} * header.height);
  if (spng_decode_image(png.get(), pixels.values.data(), 4 * pixels.values.size(), SPNG_FMT_RGBA8,
                        SPNG_DECODE_TRNS) != 0) {
    return std::nullopt;
  }
  if (std::max(pixels.width, pixels.height) <= longest_side) return pixels;
  return reduce(reinterpret_cast<const stbi_uc*>(pixels.values.data()), pixels.width, pixels.height,
                longest_side);
}

}  // namespace

const std::array<std::uint8_t, 4>& Pixels::nearest(const Vec2& uv, const Texture& texture) const {
  return values[wrap(uv.y, texture.wrap_v, height) * width + wrap(uv.x, texture.wrap_u, width)];
}

std::optional<Pixels> decode(const EncodedImage& image, int longest_side) {
  if (image.bytes.starts_with("\x89PNG")) return decode_png(image.bytes, longest_side);
  if (image.bytes.size() > INT_MAX) return std::nullopt;
  const auto* bytes = reinterpret_cast<const stbi_uc*>(image.bytes.data());
  const auto size = static_cast<int>(image.bytes.size());
  int width = 0, height = 0, channels = 0;
  if (stbi_info_from_memory(bytes, size, &width, &height, &channels) == 0) return std::nullopt;
  if (width < 1 || height < 1 || std::int64_t{width} * height > most_texture_pixels)
    return std::nullopt;
  const std::unique_ptr<stbi_uc, void (*)(void*)> source(
      stbi_load_from_memory(bytes, size, &width, &height, &channels, 4), stbi_image_free);
  if (!source) return std::nullopt;
  return reduce(source.get(), width, height, longest_side);
}

}  // namespace populace::stage
