#include <map>
#include <utility>

#include <fmt/core.h>

#include "assets/affine.hpp"
#include "assets/import_program.hpp"
#include "assets/limits.hpp"
#include "assets/mesh_builder.hpp"
#include "assets/mesh_formats.hpp"
#include "assets/polygon.hpp"
#include "assets/texture_store.hpp"
#include "core/srgb.hpp"
#include "core/text.hpp"

namespace populace {
namespace imported {
namespace {

/// Checks an imported scene, and flattens it into one Mesh.
class SceneReader {
 public:
  SceneReader(const MeshSource& source, Scene& scene)
      : source_(source), scene_(scene), builder_(source), store_(source) {}

  Mesh read() {
    for (Shape& shape : scene_.shapes) pieces_.push_back(take_piece(shape));
    check_nodes();
    std::vector<Affine> world;
    for (const Node& node : scene_.nodes) {
      const Affine local = Affine::from_columns(node.columns);
      world.push_back(world.empty() ? local : world[node.parent] * local);
      for (const std::uint32_t shape : node.shapes) {
        if (pieces_[shape].triangles.empty()) continue;
        builder_.begin_part(names(node, scene_.shapes[shape]),
                            material(scene_.shapes[shape].surface));
        Mesh piece = pieces_[shape];
        transform(piece, world.back().linear, world.back().translation);
        builder_.add(piece);
      }
    }
    return builder_.finish();
  }

 private:
  void require(bool holds, std::string_view fault) const {
    if (!holds) source_.fail(fmt::format("the file is damaged: {}", fault));
  }

  void check_nodes() const {
    std::vector<std::size_t> depths;
    std::uint64_t triangles = 0;
    std::uint64_t parts = 0;
    for (const Node& node : scene_.nodes) {
      require(depths.empty() || node.parent < depths.size(), "its nodes do not form a tree");
      depths.push_back(depths.empty() ? 0 : depths[node.parent] + 1);
      if (depths.back() > deepest_hierarchy) {
        source_.fail(
            fmt::format("nodes are nested deeper than the limit of {}", deepest_hierarchy));
      }
      for (const std::uint32_t shape : node.shapes) {
        require(shape < pieces_.size(), "a node uses a mesh that it does not have");
        builder_.check_size(triangles += pieces_[shape].triangles.size(), ++parts);
      }
    }
  }

  /// Leaves `shape` with its name and surface alone.
  Mesh take_piece(Shape& shape) const {
    const std::size_t count = shape.positions.size();
    for (const std::size_t size :
         {shape.normals.size(), shape.texture_coordinates.size(), shape.colors.size()}) {
      require(size == 0 || size == count, "a mesh's lists differ in length");
    }
    require(std::ranges::all_of(shape.corners, [&](std::uint32_t index) { return index < count; }),
            "a face uses a vertex that it does not have");

    Mesh piece;
    for (const auto& [x, y, z] : std::exchange(shape.positions, {}))
      piece.positions.emplace_back(x, y, z);
    piece.normals = std::move(shape.normals);
    piece.texture_coordinates = std::move(shape.texture_coordinates);
    piece.colors = std::move(shape.colors);
    for (auto& color : piece.colors)
      std::transform(color.begin(), color.end() - 1, color.begin(), linear_from_srgb);

    const std::vector<std::uint32_t> corners = std::move(shape.corners);
    std::span<const std::uint32_t> rest = corners;
    for (const std::uint32_t size : std::exchange(shape.face_sizes, {})) {
      require(size <= rest.size(), "a face lacks corners");
      if (size > most_face_corners) {
        source_.fail(
            fmt::format("a face is above the limit of {} corners", with_commas(most_face_corners)));
      }
      if (size >= 3) add_polygon(piece, rest.first(size));
      rest = rest.subspan(size);
    }
    // This drops the vertices that no triangle uses.
    piece.parts = {{{}, 0, 0, static_cast<std::uint32_t>(piece.triangles.size())}};
    keep_parts(piece, {true});
    return piece;
  }

  [[nodiscard]] std::vector<std::string> names(const Node& node, const Shape& shape) const {
    std::vector<std::string> result = {node.name};
    if (node.name.empty()) result[0] = shape.name.empty() ? source_.default_name() : shape.name;
    for (const Node* above = &node; above != scene_.nodes.data();) {
      above = &scene_.nodes[above->parent];
      result.push_back(above->name);
    }
    result.push_back(shape.name);
    return result;
  }

  TextureStore::Image image(const Image& stated) {
    if (stated.name.empty()) return nullptr;
    if (stated.embedded < 0) return store_.from_file(source_.path.parent_path(), stated.name);
    require(stated.embedded < std::ssize(scene_.images),
            "a material uses an image that it does not have");
    const auto [entry, is_new] = images_.try_emplace(stated.embedded);
    if (is_new)
      entry->second = store_.from_bytes(std::move(scene_.images[stated.embedded]), stated.name);
    return entry->second;
  }

  std::uint32_t material(std::uint32_t index) {
    if (materials_.contains(index)) return materials_[index];
    require(index < scene_.surfaces.size(), "a mesh uses a material that it does not have");
    const Surface& surface = scene_.surfaces[index];
    if (surface.name.empty()) return builder_.default_material();
    Material result;
    result.name = surface.name;
    result.base_color_texture.image = image(surface.color_texture);
    result.normal_texture.image = image(surface.normal_texture);
    std::ranges::copy(surface.color, result.base_color.begin());
    if (result.base_color_texture.image) std::fill_n(result.base_color.begin(), 3, 1);
    if (surface.color[3] < 1) result.alpha = Material::Alpha::blend;
    return materials_[index] = builder_.add_material(std::move(result));
  }

  const MeshSource& source_;
  Scene& scene_;
  MeshBuilder builder_;
  TextureStore store_;
  std::vector<Mesh> pieces_;
  std::map<std::uint32_t, std::uint32_t> materials_;
  std::map<std::int32_t, TextureStore::Image> images_;
};

}  // namespace
}  // namespace imported

MeshFile import_mesh(const MeshSource& source, std::string_view bytes, const std::string& format) {
  imported::Scene scene = imported::run_importer(source, bytes, format);
  MeshFile file{imported::SceneReader(source, scene).read(), {}, {}};
  if (glm::length(to_vec3(scene.up)) == 1) file.stated_up = to_vec3(scene.up);
  if (std::isnormal(scene.metres_per_unit) && scene.metres_per_unit > 0) {
    file.stated_metres_per_unit = scene.metres_per_unit;
  }
  return file;
}

}  // namespace populace
