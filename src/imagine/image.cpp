#include "imagine/image.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include "assets/png_image.hpp"
#include "formats/jpeg.hpp"

namespace populace::imagine {
namespace {

void check_size(std::uint32_t width, std::uint32_t height, const Sampling& sampling) {
  if (width == sampling.width && height == sampling.height) return;
  throw Failure(
      fmt::format("the image's size is {}x{}, not {}x{}; ask for a size that the model can make",
                  width, height, sampling.width, sampling.height));
}

bool is_whole_png(std::string_view bytes, const Sampling& sampling) {
  try {
    decode_png(bytes, {},
               [&](const PngHeader& header) { check_size(header.width, header.height, sampling); });
  } catch (const InputError&) {
    return false;
  }
  // Decoding stops at the last pixel, before the chunk that ends the file.
  return bytes.rfind("IEND\xAE\x42\x60\x82") != std::string_view::npos;
}

bool is_whole_jpeg(std::string_view bytes, const Sampling& sampling) {
  int width = 0, height = 0, channels = 0;
  if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                            static_cast<int>(bytes.size()), &width, &height, &channels) == 0) {
    return false;
  }
  check_size(width, height, sampling);
  return formats::decode_jpeg(bytes, width, height).has_value();
}

}  // namespace

Image check_image(std::string bytes, const Sampling& sampling) {
  const bool is_png = bytes.starts_with("\x89PNG");
  if (!is_png && !bytes.starts_with("\xFF\xD8")) {
    throw Failure(bytes.empty() ? "the image is empty"
                                : "the image is neither PNG nor JPEG; set the server to one");
  }
  if (!(is_png ? is_whole_png : is_whole_jpeg)(bytes, sampling)) throw DamagedImage();
  return {std::move(bytes), image_extensions[is_png ? 0 : 1]};
}

}  // namespace populace::imagine
