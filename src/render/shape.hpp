#pragma once

#include <optional>
#include <span>
#include <vector>

#include "populace/wear.hpp"
#include "render/embree.hpp"
#include "render/texture_cache.hpp"

namespace populace::render {

/// A mesh as Embree takes it: two geometries, of the solid triangles and of those with cut-outs.
class Shape {
 public:
  static constexpr unsigned solid = 0, cut = 1, geometry_count = 2;

  /// Adds the mesh, less `origin`, to `index` as the geometries from `first_geometry` on. The mesh
  /// and the shape must last for as long as the index is used.
  Shape(const Mesh& mesh, const Vec3& origin, TextureCache& textures, RayIndex& index,
        unsigned first_geometry);
  Shape(const Shape&) = delete;
  Shape& operator=(const Shape&) = delete;

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] Float4 point(std::uint32_t vertex) const { return points_[vertex]; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }  ///< Of the points.
  /// By Embree's numbers.
  [[nodiscard]] const Triangle& triangle(unsigned geometry, unsigned primitive) const {
    return triangles_[geometry % geometry_count][primitive];
  }
  [[nodiscard]] std::span<const Triangle> triangles(unsigned geometry) const {
    return triangles_[geometry];
  }
  /// For a point of a triangle with cut-outs.
  [[nodiscard]] bool is_hole(unsigned primitive, float u, float v) const;

  /// An index for one frame holds quads, and each hit on them must be settled.
  [[nodiscard]] bool has_quads() const { return has_quads_; }
  /// Turns a hit on a quad into the hit on its triangle.
  void settle(unsigned geometry, unsigned& primitive, float& u, float& v) const;
  void settle(RTCHit16& hit, int lane) const {
    settle(hit.geomID[lane], hit.primID[lane], hit.u[lane], hit.v[lane]);
  }

  /// The kind of worn item that a part of a person belongs to.
  [[nodiscard]] std::optional<WearKind> worn_kind(std::uint32_t part) const { return worn_[part]; }

 private:
  /// Where a material has holes: where its alpha, from all sources, is below the cut-off.
  struct CutOut {
    float factor = 1;
    float cutoff = 0;
    std::shared_ptr<const TextureLevel> alpha{};
    Wrap wrap{};
  };

  std::optional<CutOut> find_cut_out(const Material& material, TextureCache& textures) const;
  static void pass_through_holes(const RTCFilterFunctionNArguments* arguments);

  const Mesh& mesh_;
  bool has_quads_;
  std::vector<Float4> points_;
  Bounds bounds_;
  std::array<std::vector<Triangle>, geometry_count> triangles_;
  std::array<std::vector<Quad>, geometry_count> quads_;
  std::vector<std::optional<CutOut>> cut_outs_;  ///< By material.
  std::vector<std::optional<WearKind>> worn_;    ///< By part.
};

/// A shape with an index of its own, which placements share.
struct Prototype {
  Prototype(const Mesh& mesh, TextureCache& textures, RayIndex::Life life)
      : index(life), shape(mesh, Vec3(0), textures, index, 0) {
    index.build();
  }

  /// For rays in the mesh's own frame. The active ones must have no hit yet.
  void intersect(Packet& packet, Rays rays) const {
    index.intersect(packet, rays);
    for (int lane = 0; lane < packet_size && shape.has_quads(); ++lane) {
      if (packet.active[lane] != 0 && packet.has_hit(lane)) shape.settle(packet.query.hit, lane);
    }
  }

  RayIndex index;
  Shape shape;
};

}  // namespace populace::render
