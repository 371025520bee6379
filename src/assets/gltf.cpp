#include <fmt/core.h>

#include "assets/gltf_nodes.hpp"
#include "assets/gltf_primitives.hpp"
#include "assets/limits.hpp"
#include "assets/mesh_formats.hpp"
#include "core/text.hpp"

namespace populace {
namespace gltf {
namespace {

/// Flattens the default scene into one Mesh.
class SceneReader {
 public:
  SceneReader(const MeshSource& source, std::string_view bytes)
      : document_(source, bytes), builder_(source) {}

  Mesh read() {
    check_size();
    check_images();
    for (const int node : nodes_.in_scene()) {
      if (model_.nodes[node].mesh >= 0) add_node(node);
    }
    return builder_.finish();
  }

 private:
  /// A small file can ask for any amount of geometry, so it is counted before any is made.
  void check_size() {
    std::uint64_t triangles = 0;
    std::uint64_t parts = 0;
    std::uint64_t moves = 0;
    for (const int index : nodes_.in_scene()) {
      const tinygltf::Node& node = model_.nodes[index];
      if (node.mesh < 0) continue;
      const std::size_t instances = Instances(accessors_, node).count();
      for (const auto& primitive : document_.at(model_.meshes, node.mesh, "mesh").primitives) {
        triangles += instances * primitives_.triangle_count(primitive);
        builder_.check_size(triangles, ++parts);
        moves += count_moves(node, primitive);
        if (moves <= most_vertex_moves) continue;
        document_.source.fail(
            fmt::format("morph targets and joints are above the limit of {} moves of a vertex; "
                        "export the mesh without them",
                        with_commas(most_vertex_moves)));
      }
    }
  }

  /// At most.
  [[nodiscard]] std::uint64_t count_moves(const tinygltf::Node& node,
                                          const tinygltf::Primitive& primitive) const {
    const std::size_t corners = 3 * primitives_.triangle_count(primitive);
    if (corners == 0) return 0;
    const std::size_t sets_of_joints = node.skin < 0 ? 0 : primitive.attributes.size() / 2;
    return std::min(corners, accessors_.describe(primitive.attributes.at("POSITION")).count) *
           (primitive.targets.size() + sets_of_joints);
  }

  void check_images() {
    std::uint64_t bytes = 0;
    for (const Resource& image : document_.images) {
      if (image.view < 0) continue;
      const auto& view = document_.at(model_.bufferViews, image.view, "buffer view");
      bytes += std::min(view.byteLength, largest_mesh_file);
      if (bytes <= most_embedded_image_bytes) continue;
      document_.source.fail(fmt::format("the embedded images are above the limit of {} MiB",
                                        most_embedded_image_bytes / mebibyte));
    }
  }

  std::span<const Affine> joints_of(int skin_index) {
    if (skin_index < 0) return {};
    const tinygltf::Skin& skin = document_.at(model_.skins, skin_index, "skin");
    std::vector<Affine>& joints = skins_[skin_index];
    if (!joints.empty()) return joints;
    for (const int joint : skin.joints) joints.push_back(nodes_.world(joint));
    if (skin.inverseBindMatrices < 0) return joints;
    const Accessor& inverses = accessors_.at(skin.inverseBindMatrices);
    accessors_.require(inverses, "inverseBindMatrices", 16, joints.size());
    for (std::size_t i = 0; i < joints.size(); ++i) {
      joints[i] = joints[i] * Affine::from_columns(inverses.get<16>(i));
    }
    return joints;
  }

  void add_node(int index) {
    const tinygltf::Node& node = model_.nodes[index];
    const tinygltf::Mesh& mesh = model_.meshes[node.mesh];
    const Instances instances(accessors_, node);
    const Pose pose{node.weights.empty() ? mesh.weights : node.weights, joints_of(node.skin)};
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      if (instances.count() == 0 || primitives_.triangle_count(primitive) == 0) continue;
      const UsedMaterial& material = materials_.use(primitive.material);
      Mesh piece = primitives_.read(primitive, pose, material.mapping.value_or(Mapping()));
      if (piece.triangles.empty()) continue;
      builder_.begin_part(nodes_.names(index), material.index);
      // Joints alone place a skinned mesh.
      const Affine world = Primitives::is_skinned(primitive, pose) ? Affine() : nodes_.world(index);
      for (std::size_t i = 1; i < instances.count(); ++i) place(piece, world * instances.at(i - 1));
      place(std::move(piece), world * instances.at(instances.count() - 1));
    }
  }

  void place(Mesh piece, const Affine& where) {
    transform(piece, where.linear, where.translation);
    builder_.add(piece);
  }

  Document document_;
  MeshBuilder builder_;
  const tinygltf::Model& model_ = document_.model;
  Nodes nodes_{document_};
  Accessors accessors_{document_};
  Materials materials_{document_, builder_};
  Primitives primitives_{document_, accessors_};
  std::map<int, std::vector<Affine>> skins_;
};

}  // namespace
}  // namespace gltf

Mesh read_gltf(const MeshSource& source, std::string_view bytes) {
  return gltf::SceneReader(source, bytes).read();
}

}  // namespace populace
