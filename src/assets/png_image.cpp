#include "assets/png_image.hpp"

#include <cstring>
#include <memory>

#include <fmt/core.h>
#include <spng.h>

#include "assets/limits.hpp"

namespace populace {

std::uint16_t PngImage::sample(std::size_t pixel, std::size_t channel) const {
  const std::size_t index = pixel * channels + channel;
  if (bit_depth <= 8) return bytes[index];
  std::uint16_t value = 0;
  std::memcpy(&value, &bytes[2 * index], 2);
  return value;
}

PngImage decode_png(std::string_view bytes, const Location& where,
                    const std::function<void(const PngHeader&)>& check) {
  if (!bytes.starts_with("\x89PNG")) {
    throw InputError(where, "this is not a PNG file; save it as 8- or 16-bit grey PNG");
  }
  const auto require = [&](int status) {
    if (status == 0) return;
    if (status == SPNG_ECHUNK_LIMITS) {
      throw InputError(where, fmt::format("the PNG file's metadata is above the limit of {} MiB or "
                                          "1,000 chunks; save it without",
                                          largest_image_file / mebibyte));
    }
    throw InputError(
        where, fmt::format("the PNG file is damaged or cut short: {}", spng_strerror(status)));
  };
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(0), spng_ctx_free);
  require(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
  require(spng_set_chunk_limits(png.get(), largest_image_file, largest_image_file));
  spng_ihdr header{};
  require(spng_get_ihdr(png.get(), &header));
  const bool has_palette = header.color_type == SPNG_COLOR_TYPE_INDEXED;
  PngImage image;
  image.width = header.width;
  image.height = header.height;
  image.bit_depth = has_palette ? 8 : header.bit_depth;
  check(image);

  // SPNG_FMT_PNG gives the stored samples, in this machine's byte order.
  const bool is_packed = has_palette || header.bit_depth < 8;
  const int format = is_packed ? SPNG_FMT_RGBA8 : SPNG_FMT_PNG;
  std::size_t size = 0;
  require(spng_decoded_image_size(png.get(), format, &size));
  image.bytes.resize(size);
  require(spng_decode_image(png.get(), image.bytes.data(), size, format,
                            is_packed ? SPNG_DECODE_TRNS : 0));
  require(spng_decode_chunks(png.get()));  // The last checksum comes after the pixels.
  image.channels = size / image.width / image.height / (image.bit_depth == 16 ? 2 : 1);
  return image;
}

}  // namespace populace
