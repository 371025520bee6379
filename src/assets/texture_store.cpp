#include "assets/texture_store.hpp"

#include <fmt/core.h>

#include "assets/limits.hpp"
#include "assets/texture_image.hpp"
#include "core/text.hpp"

namespace populace {

TextureStore::Image TextureStore::from_bytes(std::string bytes, const std::string& name) const {
  const Location where{printable(name)};
  Image image;
  try {
    image = std::make_shared<const EncodedImage>(as_png_or_jpeg(std::move(bytes), where));
    require_decodable(*image, where);
  } catch (const InputError& error) {
    source_.warn(
        fmt::format("a texture is left out{}: {}", image ? " of pictures" : "", error.what()));
  }
  return image;
}

TextureStore::Image TextureStore::read(const std::filesystem::path& path) {
  try {
    return from_bytes(source_.inputs.read(path, largest_image_file), path.filename().string());
  } catch (const InputError& error) {
    source_.warn(fmt::format("a texture is left out: {}", error.what()));
    return nullptr;
  }
}

TextureStore::Image TextureStore::from_file(const std::filesystem::path& folder,
                                            const std::string& name) {
  const auto path = find_moved_file(folder, name);
  const auto [entry, is_new] = images_.try_emplace(path.value_or(folder / name).lexically_normal());
  if (is_new && path) entry->second = read(*path);
  if (is_new && !path) {
    source_.warn(
        fmt::format("texture {} is left out, since it {}{}", quote(name), why_missing(folder, name),
                    valid_utf8(name) == name ? "" : "; save the file that names it as UTF-8"));
  }
  return entry->second;
}

}  // namespace populace
