#include "render/placement_index.hpp"

namespace populace::render {
namespace {

constexpr std::size_t largest_copy = 128;
constexpr std::size_t most_copied_triangles = 8192;

}  // namespace

void PlacementIndex::add(const Prototype& model, const Mat3& linear, const Vec3& position,
                         unsigned placement) {
  const Mesh& mesh = model.shape.mesh();
  const std::span<const Triangle> solid = model.shape.triangles(Shape::solid);
  if (solid.size() != mesh.triangles.size() || solid.size() > largest_copy ||
      triangles_.size() + solid.size() > most_copied_triangles) {
    if (model.shape.has_quads()) {
      with_quads_.resize(std::max<std::size_t>(with_quads_.size(), placement + 1));
      with_quads_[placement] = &model.shape;
    }
    return index_.add(model.index, linear, position, placement);
  }
  const auto first = static_cast<std::uint32_t>(points_.size());
  for (const Vec3& point : mesh.positions) points_.push_back(to_float4(position + linear * point));
  for (unsigned primitive = 0; primitive < solid.size(); ++primitive) {
    for (std::uint32_t& corner : triangles_.emplace_back(solid[primitive]).corners) corner += first;
    originals_.push_back({placement, 0, primitive});
  }
}

void PlacementIndex::build() {
  if (!triangles_.empty()) index_.add(index_.new_triangles(points_, triangles_), copies_);
  index_.build();
}

void PlacementIndex::intersect(Packet& packet, Rays rays) const {
  index_.intersect(packet, rays);
  if (triangles_.empty() && with_quads_.empty()) return;
  RTCHit16& hit = packet.query.hit;
  for (int lane = 0; lane < packet_size; ++lane) {
    const unsigned placement = hit.instID[0][lane];
    if (placement < with_quads_.size() && with_quads_[placement] != nullptr) {
      with_quads_[placement]->settle(hit, lane);
    }
    if (hit.geomID[lane] != copies_ || placement != no_index) continue;
    const TriangleKey& original = originals_[hit.primID[lane]];
    hit.instID[0][lane] = original.placement;
    hit.geomID[lane] = original.geometry;
    hit.primID[lane] = original.primitive;
  }
}

}  // namespace populace::render
