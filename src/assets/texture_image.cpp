#include "assets/texture_image.hpp"

#include <optional>

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include "assets/limits.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

constexpr const char* cut_short = "the image is damaged or cut short";

struct Header {
  int width = 0;
  int height = 0;
  int channels = 0;
};

const stbi_uc* data_of(std::string_view bytes) {
  return reinterpret_cast<const stbi_uc*>(bytes.data());
}

std::optional<Header> read_header(std::string_view bytes) {
  Header header;
  const int found = stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()),
                                          &header.width, &header.height, &header.channels);
  return found == 0 ? std::nullopt : std::optional(header);
}

/// A BMP file that is stored from the top has a negative height.
std::int64_t pixels_of(const Header& header) {
  return std::abs(std::int64_t{header.width} * header.height);
}

void require_size(const Header& header, const Location& where) {
  if (pixels_of(header) <= most_texture_pixels) return;
  throw InputError(where, fmt::format("the image is above the limit of {0} x {0} pixels; scale it "
                                      "down",
                                      with_commas(texture_side)));
}

/// stb reads an uncompressed TGA file past its end, and gives whatever was in memory.
bool is_cut_tga(std::string_view bytes, const Header& header) {
  constexpr std::int64_t header_size = 18;
  const stbi_uc* data = data_of(bytes);
  return std::ssize(bytes) >= header_size && data[1] <= 1 && data[2] <= 3 &&
         std::ssize(bytes) < header_size + data[0] + pixels_of(header) * ((data[16] + 7) / 8);
}

std::string convert_to_png(std::string_view bytes, const Location& where) {
  std::optional<Header> header = read_header(bytes);
  if (!header) {
    throw InputError(where, "this is no image that can be read; save it as PNG or JPEG");
  }
  require_size(*header, where);
  if (is_cut_tga(bytes, *header)) throw InputError(where, cut_short);
  auto& [width, height, channels] = *header;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &width, &height,
                            &channels, 0),
      stbi_image_free);
  if (!pixels || width == 0 || height == 0) throw InputError(where, cut_short);
  std::string png;
  const auto append = [](void* text, void* more, int count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(more), count);
  };
  if (stbi_write_png_to_func(append, &png, width, height, channels, pixels.get(), 0) == 0) {
    throw std::bad_alloc();
  }
  return png;
}

}  // namespace

EncodedImage as_png_or_jpeg(std::string bytes, const Location& where) {
  if (bytes.size() > largest_image_file) {
    throw InputError(where, fmt::format("the image is above the limit of {} MiB",
                                        largest_image_file / mebibyte));
  }
  const bool is_jpeg = bytes.starts_with("\xFF\xD8\xFF");
  if (!is_jpeg && !bytes.starts_with("\x89PNG\r\n\x1A\n")) {
    return {"image/png", convert_to_png(bytes, where)};
  }
  // Other data may follow the mark of the end.
  if (bytes.rfind(is_jpeg ? "\xFF\xD9" : "IEND\xAE\x42\x60\x82") == std::string::npos) {
    throw InputError(where, cut_short);
  }
  return {is_jpeg ? "image/jpeg" : "image/png", std::move(bytes)};
}

void require_decodable(const EncodedImage& image, const Location& where) {
  const std::optional<Header> header = read_header(image.bytes);
  if (!header) {
    throw InputError(where, "the image is damaged, too large or of a rare kind; save it again");
  }
  require_size(*header, where);
}

}  // namespace populace
