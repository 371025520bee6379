#pragma once

#include <span>

#include "render/backdrop.hpp"
#include "render/finish.hpp"
#include "render/placement_index.hpp"
#include "scene/worn_labels.hpp"

namespace populace::render {

/// The environment and the placements of one frame, as rays meet them.
class Tracer {
 public:
  Tracer(const Backdrop& backdrop, const Arrangement& arrangement);

  void intersect(Packet& packet, Rays rays) const {
    backdrop.environment.intersect(packet, rays);
    placements_.intersect(packet, rays);
  }
  void occlude(Packet& packet, Rays rays) const {
    backdrop.environment.occlude(packet, rays);
    placements_.occlude(packet, rays);
  }

  [[nodiscard]] const PlacementIndex& placements() const { return placements_; }
  /// Null for a marker.
  [[nodiscard]] const Prototype* prototype_of(std::size_t placement) const;
  [[nodiscard]] const Shape& shape_of(const TriangleKey& key) const;
  [[nodiscard]] const Finish& finish_of(const TriangleKey& key, std::uint32_t material) const;
  [[nodiscard]] std::span<const Finish> finishes() const { return finishes_; }
  [[nodiscard]] std::uint32_t id_of(const TriangleKey& key) const;
  /// The id of one part of a placement's mesh.
  [[nodiscard]] std::uint32_t id_of(std::size_t placement, std::uint32_t part) const;

  /// A point of the world, as rays take it.
  [[nodiscard]] Float4 local(const Vec3& point) const {
    return to_float4(point - backdrop.scene.local_origin);
  }

  const Backdrop& backdrop;
  const Arrangement& arrangement;
  const stage::Cast cast;
  const std::vector<scene::WornLabel> worn;
  const std::uint32_t first_part_id;

 private:
  void add_finishes(const Mesh& mesh, bool takes_tints);

  std::vector<std::unique_ptr<Prototype>> own_prototypes_;
  std::vector<const Prototype*> prototypes_;  ///< By model of the cast.
  PlacementIndex placements_;
  FinishMaker finish_maker_;
  std::vector<Finish> finishes_;
  std::vector<std::size_t> first_finish_;  ///< By item of the environment, then by model.
};

/// What turns and scales a placement's mesh.
Mat3 linear_part(const Placement& placement);

}  // namespace populace::render
