#include "render/shape.hpp"

namespace populace::render {
namespace {

/// Labels need each pixel to belong to one surface, so blended materials are cut out too.
constexpr float blend_cutoff = 0.5;

std::optional<WearKind> find_worn_kind(const Part& part) {
  const auto found = std::ranges::find_first_of(wear_names, part.names);
  if (found == wear_names.end()) return std::nullopt;
  return static_cast<WearKind>(found - wear_names.begin());
}

std::vector<Quad> pair_up(std::span<const Triangle> triangles) {
  std::vector<Quad> quads;
  quads.reserve(triangles.size() * 5 / 8);
  for (std::uint32_t first = 0; first < triangles.size(); ++first) {
    const auto [a, b, c] = triangles[first].corners;
    const auto& next = triangles[std::min<std::size_t>(first + 1, triangles.size() - 1)].corners;
    const bool is_pair = next[0] == a && next[1] == c && next[2] != a;
    Quad& quad = quads.emplace_back();
    quad.corners = {b, c, is_pair ? next[2] : a, a};
    quad.triangle = first;
    if (is_pair) ++first;
  }
  return quads;
}

}  // namespace

Shape::Shape(const Mesh& mesh, const Vec3& origin, TextureCache& textures, RayIndex& index,
             unsigned first_geometry)
    : mesh_(mesh),
      has_quads_(index.life() == RayIndex::Life::frame),
      points_(mesh.positions.size()) {
  Float4 low = all(endless), high = -low;
  std::ranges::transform(mesh.positions, points_.begin(), [&](const Vec3& position) {
    const Float4 point = to_float4(position - origin);
    low = min(low, point);
    high = max(high, point);
    return point;
  });
  bounds_ = {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
  for (const Material& material : mesh.materials) {
    cut_outs_.push_back(find_cut_out(material, textures));
  }
  triangles_[solid].reserve(mesh.triangles.size());
  for (std::uint32_t number = 0; number < mesh.parts.size(); ++number) {
    const Part& part = mesh.parts[number];
    worn_.push_back(find_worn_kind(part));
    std::vector<Triangle>& triangles = triangles_[cut_outs_[part.material] ? cut : solid];
    for (std::uint32_t i = 0; i < part.triangle_count; ++i) {
      Triangle& triangle = triangles.emplace_back();
      triangle.corners = mesh.triangles[part.first_triangle + i];
      triangle.part = number;
    }
  }

  for (const unsigned kind : {solid, cut}) {
    if (triangles_[kind].empty()) continue;
    if (has_quads_) quads_[kind] = pair_up(triangles_[kind]);
    RTCGeometry geometry = has_quads_ ? index.new_quads(points_, quads_[kind])
                                      : index.new_triangles(points_, triangles_[kind]);
    if (kind == cut) {
      rtcSetGeometryUserData(geometry, this);
      rtcSetGeometryIntersectFilterFunction(geometry, pass_through_holes);
      rtcSetGeometryOccludedFilterFunction(geometry, pass_through_holes);
    }
    index.add(geometry, first_geometry + kind);
  }
}

std::optional<Shape::CutOut> Shape::find_cut_out(const Material& material,
                                                 TextureCache& textures) const {
  if (material.alpha == Material::Alpha::opaque) return std::nullopt;
  CutOut cut_out{static_cast<float>(material.base_color[3]),
                 material.alpha == Material::Alpha::mask ? static_cast<float>(material.alpha_cutoff)
                                                         : blend_cutoff};
  const Texture& texture = material.base_color_texture;
  if (texture.image && !mesh_.texture_coordinates.empty()) {
    cut_out.alpha = textures.find(texture, TextureUse::alpha, 0).level;
    cut_out.wrap = Wrap(texture);
  }
  const float least = cut_out.factor * (cut_out.alpha ? cut_out.alpha->least_alpha / 255.0F : 1);
  if (least >= cut_out.cutoff && mesh_.colors.empty()) return std::nullopt;
  return cut_out;
}

void Shape::settle(unsigned geometry, unsigned& primitive, float& u, float& v) const {
  const Quad& quad = quads_[geometry % geometry_count][primitive];
  const float beyond = u + v - 1;
  const bool is_second = beyond > 0 && quad.corners[2] != quad.corners[3];
  primitive = quad.triangle + (is_second ? 1 : 0);
  std::tie(u, v) = is_second ? std::pair(1 - v, beyond) : std::pair(-beyond, u);
}

bool Shape::is_hole(unsigned primitive, float u, float v) const {
  const Triangle& triangle = triangles_[cut][primitive];
  const std::optional<CutOut>& cut_out = cut_outs_[mesh_.parts[triangle.part].material];
  if (!cut_out) return false;
  const auto blend = [&](const auto& values, int channel) {
    const auto [a, b, c] = triangle.corners;
    const float first = values[a][channel];
    return first + u * (values[b][channel] - first) + v * (values[c][channel] - first);
  };
  float alpha = cut_out->factor;
  if (!mesh_.colors.empty()) alpha *= blend(mesh_.colors, 3);
  if (cut_out->alpha) {
    const Float4 uv{blend(mesh_.texture_coordinates, 0), blend(mesh_.texture_coordinates, 1), 0, 0};
    alpha *= cut_out->alpha->alpha(cut_out->wrap(uv)) / 255;
  }
  return alpha < cut_out->cutoff;
}

void Shape::pass_through_holes(const RTCFilterFunctionNArguments* arguments) {
  const auto& shape = *static_cast<const Shape*>(arguments->geometryUserPtr);
  RTCHitN* hits = arguments->hit;
  const unsigned count = arguments->N;
  for (unsigned lane = 0; lane < count; ++lane) {
    if (arguments->valid[lane] == 0) continue;
    unsigned primitive = RTCHitN_primID(hits, count, lane);
    float u = RTCHitN_u(hits, count, lane), v = RTCHitN_v(hits, count, lane);
    if (shape.has_quads_) shape.settle(cut, primitive, u, v);
    if (shape.is_hole(primitive, u, v)) arguments->valid[lane] = 0;
  }
}

}  // namespace populace::render
