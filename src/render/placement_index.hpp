#pragma once

#include "render/shape.hpp"

namespace populace::render {

/// One triangle of a frame, by Embree's numbers.
struct TriangleKey {
  unsigned placement = no_index;  ///< no_index in the environment.
  unsigned geometry = no_index;
  unsigned primitive = no_index;

  bool operator==(const TriangleKey&) const = default;
};

inline TriangleKey triangle_hit(const Packet& packet, int lane) {
  const RTCHit16& hit = packet.query.hit;
  return {hit.instID[0][lane], hit.geomID[lane], hit.primID[lane]};
}

/// A frame's placements, indexed for rays. They are instances, but entering one costs a ray more
/// than a few triangles do, so small models are copied into one geometry while that stays small.
/// Hits are reported alike.
class PlacementIndex {
 public:
  /// No placement, and no other geometry that rays meet, may have `spare_number`.
  explicit PlacementIndex(unsigned spare_number) : copies_(spare_number) {}

  void add(const Prototype& model, const Mat3& linear, const Vec3& position, unsigned placement);
  void build();

  /// The rays must have hit no placement yet.
  void intersect(Packet& packet, Rays rays) const;
  void occlude(Packet& packet, Rays rays) const { index_.occlude(packet, rays); }

 private:
  unsigned copies_;
  RayIndex index_{RayIndex::Life::run};
  std::vector<Float4> points_;
  std::vector<Triangle> triangles_;
  std::vector<TriangleKey> originals_;
  /// By placement, up to the last whose shape has quads; null for the others.
  std::vector<const Shape*> with_quads_;
};

}  // namespace populace::render
