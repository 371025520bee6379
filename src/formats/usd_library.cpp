#include "formats/usd_library.hpp"

#include <fmt/core.h>

#include "core/hash.hpp"

namespace populace::formats {
namespace {

constexpr std::string_view folder = "shared";
constexpr std::size_t hash_digits = 24;

}  // namespace

bool UsdLibrary::is_own_name(std::string_view name) {
  if (name.find_first_not_of("0123456789abcdef") != hash_digits) return false;
  name.remove_prefix(hash_digits);
  return name == ".usda" || name == ".png" || name == ".jpg";
}

std::string UsdLibrary::add(std::string bytes, std::string_view extension) {
  std::string name = fmt::format("{}.{}", sha256(bytes).substr(0, hash_digits), extension);
  files_[fmt::format("{}/{}", folder, name)] = std::move(bytes);
  return name;
}

const std::string& UsdLibrary::add_image(const EncodedImage& image) {
  const auto [entry, is_new] = images_.try_emplace(&image);
  if (is_new) {
    const std::string name = add(image.bytes, image.media_type == "image/png" ? "png" : "jpg");
    entry->second = reader_ == Reader::layers ? fmt::format("@./{}@", name)
                                              : fmt::format("@./{}/{}@", folder, name);
  }
  return entry->second;
}

std::string UsdLibrary::add_layer(std::string text) {
  return fmt::format("@./{}/{}@", folder, add(std::move(text), "usda"));
}

}  // namespace populace::formats
