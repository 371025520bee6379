#include "assets/mesh_builder.hpp"

#include <set>

#include <fmt/core.h>

#include "assets/limits.hpp"
#include "assets/shapes.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

/// Into 0 to 1; what is not a number becomes 0.
template <typename Number>
void saturate(Number& value) {
  value = value > 0 ? std::min<Number>(value, 1) : 0;
}

bool is_textured(const Material& material) {
  return material.base_color_texture.image || material.metallic_roughness_texture.image ||
         material.normal_texture.image || material.emissive_texture.image;
}

/// Faults that touch only the look of a mesh are mended, since exporters often leave them.
void mend_attributes(Mesh& mesh) {
  for (auto& normal : mesh.normals) normal = unit_normal({normal[0], normal[1], normal[2]});
  for (auto& color : mesh.colors) std::ranges::for_each(color, saturate<float>);
  if (std::ranges::any_of(mesh.materials, is_textured)) {
    mesh.texture_coordinates.resize(mesh.positions.size());
  }
  for (auto& [u, v] : mesh.texture_coordinates) {
    if (!std::isfinite(u) || !std::isfinite(v)) u = v = 0;
  }
}

}  // namespace

void MeshBuilder::check_size(std::uint64_t triangles, std::uint64_t parts) const {
  if (triangles > most_triangles) {
    source_.fail(fmt::format("the mesh is above the limit of {} triangles, instances included",
                             with_commas(most_triangles)));
  }
  if (parts > most_parts) {
    source_.fail(fmt::format("the mesh is above the limit of {} parts", with_commas(most_parts)));
  }
}

std::uint32_t MeshBuilder::add_material(Material material) {
  material.name = valid_utf8(material.name);
  std::ranges::for_each(material.base_color, saturate<double>);
  std::ranges::for_each(material.emissive, saturate<double>);
  for (double* value : {&material.metallic, &material.roughness, &material.alpha_cutoff}) {
    saturate(*value);
  }
  mesh_.materials.push_back(std::move(material));
  return mesh_.materials.size() - 1;
}

std::uint32_t MeshBuilder::default_material() {
  if (!default_material_) default_material_ = add_material(plain_material("default", Vec3(0.8)));
  return *default_material_;
}

void MeshBuilder::begin_part(const std::vector<std::string>& names, std::uint32_t material) {
  check_size(0, mesh_.parts.size() + 1);
  Part part{{}, material, static_cast<std::uint32_t>(mesh_.triangles.size()), 0};
  std::set<std::string_view> seen = {""};
  for (const std::string& name : names) {
    name_bytes_ += sizeof(std::string) + name.size();
    if (seen.insert(name).second) part.names.push_back(valid_utf8(name));
  }
  if (name_bytes_ > most_name_bytes) {
    source_.fail(
        fmt::format("the parts' names are above the limit of {} MiB; flatten the hierarchy",
                    most_name_bytes / mebibyte));
  }
  mesh_.parts.push_back(std::move(part));
}

void MeshBuilder::add(const Mesh& piece) {
  check_size(mesh_.triangles.size() + piece.triangles.size(), 0);
  for (const Vec3& position : piece.positions) {
    if (glm::all(glm::lessThanEqual(glm::abs(position), Vec3(largest_coordinate)))) continue;
    source_.fail(
        fmt::format("part {} has a vertex at ({}, {}, {}); coordinates must be finite and "
                    "at most {:g}",
                    quote(mesh_.parts.back().names.front()), position.x, position.y, position.z,
                    largest_coordinate));
  }
  append_piece(mesh_, piece);
  mesh_.parts.back().triangle_count += piece.triangles.size();
}

Mesh MeshBuilder::finish() {
  mend_attributes(mesh_);
  if (default_material_ && !mesh_.colors.empty()) {
    mesh_.materials[*default_material_].base_color = {1, 1, 1, 1};  // It multiplies them.
  }
  return std::move(mesh_);
}

}  // namespace populace
