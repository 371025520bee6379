#include "formats/usd_material.hpp"

#include <fmt/core.h>

#include "formats/usd_text.hpp"
#include "stage/pixels.hpp"

namespace populace::formats {
namespace {

using Rgba = std::array<double, 4>;

std::string_view wrap_name(int mode) {
  if (mode == stage::clamp_to_edge) return "clamp";
  return mode == stage::mirrored_repeat ? "mirror" : "repeat";
}

void open_shader(UsdText& usd, std::string_view name, std::string_view id) {
  usd.open("def Shader", name);
  usd.attribute("uniform token info:id", id);
}

void write_reader(UsdText& usd, std::string_view type, std::string_view primvar) {
  open_shader(usd, primvar, fmt::format("UsdPrimvarReader_{}", type));
  usd.attribute("string inputs:varname", primvar);
  usd.line(fmt::format("{} outputs:result", type));
  usd.close();
}

void write_textures(UsdText& usd, const Material& material, UsdLibrary& library) {
  const auto write = [&](std::string_view name, const Texture& texture, std::string_view space,
                         const Rgba& scale, const Rgba& bias = {}) {
    if (!texture.image) return;
    open_shader(usd, name, "UsdUVTexture");
    usd.line("asset inputs:file = " + library.add_image(*texture.image));
    usd.line("float2 inputs:st.connect = <../st.outputs:result>");
    usd.attribute("token inputs:sourceColorSpace", space);
    usd.attribute("token inputs:wrapS", wrap_name(texture.wrap_u));
    usd.attribute("token inputs:wrapT", wrap_name(texture.wrap_v));
    usd.attribute("float4 inputs:scale", to_floats(scale));
    usd.attribute("float4 inputs:bias", to_floats(bias));
    usd.embed("float3 outputs:rgb\nfloat outputs:g\nfloat outputs:b\nfloat outputs:a\n");
    usd.close();
  };
  const auto [red, green, blue] = material.emissive;
  write_reader(usd, "float2", "st");
  write("color", material.base_color_texture, "sRGB", material.base_color);
  write("finish", material.metallic_roughness_texture, "raw",
        {1, material.roughness, material.metallic, 1});
  write("normal", material.normal_texture, "raw", {2, 2, 2, 1}, {-1, -1, -1, 0});
  write("glow", material.emissive_texture, "sRGB", {red, green, blue, 1});
}

void write_surface(UsdText& usd, const Material& material, bool reads_vertices) {
  const auto input = [&](std::string_view declaration, const auto& value, bool is_fed,
                         std::string_view source) {
    usd.attribute(declaration, value);
    if (is_fed) usd.line(fmt::format("{}.connect = <../{}>", declaration, source));
  };
  const auto [red, green, blue, alpha] = to_floats(material.base_color);
  const bool has_color = material.base_color_texture.image != nullptr;
  const bool has_finish = material.metallic_roughness_texture.image != nullptr;
  // A cut-off of 0 cuts nothing, but to USD a threshold of 0 means blending.
  const bool keeps_all = material.alpha == Material::Alpha::mask && material.alpha_cutoff <= 0;
  open_shader(usd, "surface", "UsdPreviewSurface");
  input("color3f inputs:diffuseColor", std::array{red, green, blue}, has_color || reads_vertices,
        has_color ? "color.outputs:rgb" : "displayColor.outputs:result");
  input("float inputs:metallic", material.metallic, has_finish, "finish.outputs:b");
  input("float inputs:roughness", material.roughness, has_finish, "finish.outputs:g");
  if (material.normal_texture.image) {
    input("normal3f inputs:normal", Vec3(0, 0, 1), true, "normal.outputs:rgb");
  }
  if (material.emissive != std::array<double, 3>{}) {
    input("color3f inputs:emissiveColor", to_floats(material.emissive),
          material.emissive_texture.image != nullptr, "glow.outputs:rgb");
  }
  if (material.alpha != Material::Alpha::opaque && !keeps_all) {
    input("float inputs:opacity", alpha, has_color, "color.outputs:a");
  }
  if (material.alpha == Material::Alpha::mask && !keeps_all) {
    usd.attribute("float inputs:opacityThreshold", material.alpha_cutoff);
  }
  usd.line("token outputs:surface");
  usd.close();
}

}  // namespace

bool has_textures(const Material& material) {
  return material.base_color_texture.image || material.metallic_roughness_texture.image ||
         material.normal_texture.image || material.emissive_texture.image;
}

std::string usd_material(const stage::Surface& surface, UsdLibrary& library) {
  const Material& material = surface.material;
  // UsdPreviewSurface cannot multiply a texture by the vertices' colours, so the texture wins.
  const bool reads_vertices = !surface.colors.empty() && !material.base_color_texture.image;
  UsdText usd;
  usd.line("token outputs:surface.connect = <surface.outputs:surface>");
  write_surface(usd, material, reads_vertices);
  if (reads_vertices) write_reader(usd, "float3", "displayColor");
  if (has_textures(material)) write_textures(usd, material, library);
  return usd.take();
}

}  // namespace populace::formats
