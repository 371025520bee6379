#include <algorithm>
#include <cmath>

#include <zlib.h>

#include "assets/limits.hpp"
#include "assets/makehuman_files.hpp"
#include "assets/makehuman_lines.hpp"
#include "assets/png_image.hpp"
#include "assets/texture_image.hpp"

namespace populace::makehuman {
namespace {

namespace fs = std::filesystem;

bool read_flag(Lines& lines) {
  const std::string word = ascii_lower(lines.word());
  if (word == "true" || word == "yes" || word == "enabled" || word == "1") return true;
  if (word == "false" || word == "no" || word == "disabled" || word == "0") return false;
  lines.fail_expecting("True or False");
}

double read_share(Lines& lines) { return std::clamp(lines.number(), 0.0, 1.0); }

/// Whether any texel whose centre is in the triangle, or the one at its middle, is not opaque.
bool has_clear_texel(const PngImage& image, const std::array<Vec2, 3>& corners) {
  const auto is_clear = [&](const Vec2& texel) {
    const auto wrapped = [](double value, std::uint32_t size) {
      return (static_cast<std::int64_t>(std::floor(value)) % size + size) % size;
    };
    const auto pixel = wrapped(texel.y, image.height) * image.width + wrapped(texel.x, image.width);
    // Painting programs leave stray values just short of full.
    return image.sample(pixel, image.channels - 1) < (image.bit_depth == 16 ? 0xF000 : 0xF0);
  };
  const auto& [a, b, c] = corners;
  if (is_clear((a + b + c) / 3.0)) return true;
  const Vec2 low = glm::floor(glm::min(a, glm::min(b, c))) + 0.5;
  const Vec2 size = glm::max(a, glm::max(b, c)) - low;
  const double area = cross(b - a, c - a);
  const int step = 1 + static_cast<int>(std::max(size.x, size.y) / 256);
  for (int row = 0; row <= size.y; row += step) {
    for (int column = 0; column <= size.x; column += step) {
      const Vec2 at = low + Vec2(column, row);
      const bool inside = cross(b - a, at - a) * area > 0 && cross(c - b, at - b) * area > 0 &&
                          cross(a - c, at - c) * area > 0;
      if (inside && is_clear(at)) return true;
    }
  }
  return false;
}

std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(0, 4)) value = value << 8U | static_cast<std::uint8_t>(byte);
  return value;
}

/// By its chunks' checksums, which is far quicker than decoding it.
bool is_whole_png(std::string_view bytes) {
  for (bytes.remove_prefix(8); bytes.size() >= 12;) {
    const std::size_t size = big_endian(bytes);
    if (size > bytes.size() - 12) return false;
    const std::string_view chunk = bytes.substr(4, 4 + size);
    // Readers pass over a damaged chunk that is optional, as its lower-case name shows.
    const bool is_needed = chunk.front() <= 'Z';
    if (is_needed && crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()) !=
                         big_endian(bytes.substr(8 + size))) {
      return false;
    }
    if (chunk.starts_with("IEND")) return true;
    bytes.remove_prefix(12 + size);
  }
  return false;
}

}  // namespace

MaterialFile read_material(const fs::path& path, const Library& library) {
  const std::string text = read_file(path, largest_text_file);
  MaterialFile file;
  Material& material = file.material;
  material.name = valid_utf8(path.stem().string());
  std::optional<double> roughness;
  double shininess = 1;
  bool has_keys = false;
  std::optional<Lines> color_line, normal_line;  // The last of each counts.
  for (Lines lines(path, text); lines.next();) {
    const std::string key = ascii_lower(lines.word());
    has_keys = has_keys || key == "name" || key.ends_with("color") || key.ends_with("texture");
    if (key == "diffusetexture") color_line = lines;
    if (key == "normalmaptexture") normal_line = lines;
    if (key == "diffusecolor") {
      for (int channel = 0; channel < 3; ++channel)
        material.base_color[channel] = read_share(lines);
    }
    if (key == "opacity") material.base_color[3] = read_share(lines);
    if (key == "roughness") roughness = read_share(lines);
    if (key == "shininess") shininess = read_share(lines);
    if (key == "metallic") material.metallic = read_share(lines);
    if (key == "transparent") file.transparent = read_flag(lines);
    if (key == "backfacecull") material.double_sided = !read_flag(lines);
  }
  if (!has_keys) throw InputError({path.string()}, "this is not a material; install it again");
  const auto texture = [&](Lines& line, bool is_color) {
    const std::string name(line.rest());
    line.word();
    std::optional<fs::path> found = library.resolve(path, name);
    if (!found && !name.empty()) {
      const std::string problem =
          fmt::format("texture {} is left out, since the library has no such file", quote(name));
      file.missing.push_back({name, line.location().prefix(problem), is_color});
    }
    return found;
  };
  if (color_line) file.color_texture = texture(*color_line, true);
  if (normal_line) file.normal_texture = texture(*normal_line, false);
  material.roughness = roughness.value_or(shininess > 0.92 ? 0.7 : 1 - shininess);
  return file;
}

std::shared_ptr<const EncodedImage> read_texture(const fs::path& path) {
  const Location where{path.string()};
  EncodedImage image = as_png_or_jpeg(read_file(path, largest_image_file), where);
  if (image.media_type == "image/png" && !is_whole_png(image.bytes)) {
    throw InputError(where, "the image is damaged or cut short; install it again");
  }
  require_decodable(image, where);
  return std::make_shared<const EncodedImage>(std::move(image));
}

bool shows_through(const EncodedImage& encoded, const Surface& surface, const Location& where) {
  if (encoded.media_type != "image/png") return false;
  require_decodable(encoded, where);
  const PngImage image = decode_png(encoded.bytes, where, [](const PngHeader&) {});
  if (!image.has_alpha()) return false;
  return std::ranges::any_of(surface.triangles, [&](const Triangle& triangle) {
    std::array<Vec2, 3> corners;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto& [u, v] = surface.texture_coordinates[triangle[corner]];
      corners[corner] = Vec2(u, v) * Vec2(image.width, image.height);
    }
    return has_clear_texel(image, corners);
  });
}

}  // namespace populace::makehuman
