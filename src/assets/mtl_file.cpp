#include "assets/mtl_file.hpp"

#include <utility>

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include "assets/words.hpp"
#include "core/text.hpp"

namespace populace::obj {
namespace {

class Parser {
 public:
  explicit Parser(const MeshSource& file) : file_(file) {}

  std::map<std::string, StatedMaterial> read(std::string_view text,
                                             const std::set<std::string>& names) {
    std::map<std::string, StatedMaterial> materials;
    StatedMaterial* material = nullptr;
    for (line_ = 1; !text.empty(); ++line_) {
      std::string_view rest = take_line(text);
      const std::string keyword = ascii_lower(take_word(rest));
      if (keyword == "newmtl") {
        const std::string name(trimmed(rest));
        material = names.contains(name) && !materials.contains(name) ? &materials[name] : nullptr;
      } else if (material != nullptr) {
        read_statement(keyword, trimmed(rest), *material);
      }
    }
    return materials;
  }

 private:
  void read_statement(const std::string& keyword, std::string_view rest, StatedMaterial& material) {
    if (keyword == "kd") read_color(rest, material.diffuse);
    if (keyword == "ke") read_color(rest, material.emission);
    if (keyword == "d") read_number(rest, material.dissolve);
    if (keyword == "tr") read_number(rest, material.transparency);
    if (keyword == "ns") read_number(rest, material.shininess);
    if (keyword == "pr") read_number(rest, material.roughness);
    if (keyword == "pm") read_number(rest, material.metallic);
    if (keyword == "map_kd") material.diffuse_map = read_texture(rest);
    if (keyword == "map_ke") material.emission_map = read_texture(rest);
    if (keyword == "map_d") material.alpha_map = read_texture(rest);
    if (keyword == "norm") material.normal_map = read_texture(rest);
  }

  void warn(const std::string& message) {
    if (std::exchange(has_warned_, true)) return;
    file_.inputs.warnings.push_back(Location{file_.path.string(), line_, 1}.prefix(message));
  }

  bool read_number(std::string_view& text, auto& result) {
    const std::string_view word = take_word(text);
    const double value = to_number<double>(word).value_or(NAN);
    if (std::isfinite(value)) {
      result = value;
    } else {
      warn(fmt::format("lines such as this are left out: expected a number, found {}{}",
                       quote(word), advice_on_number(word)));
    }
    return std::isfinite(value);
  }

  /// One number stands for all three.
  void read_color(std::string_view text, Vec3& result) {
    text = trimmed(text.substr(0, text.find('#')));
    Vec3 color;
    if (!read_number(text, color.x)) return;
    if (text.empty()) {
      result = Vec3(color.x);
    } else if (read_number(text, color.y) && read_number(text, color.z)) {
      result = color;
    }
  }

  StatedTexture read_texture(std::string_view text) {
    std::string name;
    tinyobj::texture_option_t options{};
    options.scale[0] = options.scale[1] = 1;
    tinyobj::ParseTextureNameAndOption(&name, &options, std::string(text).c_str());
    if (name.empty() && !text.empty()) {
      warn("a texture is left out, since no file's name follows its options");
    }
    return {std::string(unquoted(name)),
            options.clamp,
            {{options.scale[0], options.scale[1]},
             {options.origin_offset[0], options.origin_offset[1]}}};
  }

  const MeshSource& file_;
  std::uint32_t line_ = 0;
  bool has_warned_ = false;
};

}  // namespace

std::map<std::string, StatedMaterial> parse_mtl(const MeshSource& file, std::string_view text,
                                                const std::set<std::string>& names) {
  if (is_utf16(text)) file.fail(utf16_refusal);
  return Parser(file).read(without_byte_order_mark(text), names);
}

}  // namespace populace::obj
