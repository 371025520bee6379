#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <span>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include "render/wide.hpp"

namespace populace::render {

inline constexpr int packet_size = 16;
inline constexpr unsigned no_index = RTC_INVALID_GEOMETRY_ID;
inline constexpr float endless = std::numeric_limits<float>::infinity();

template <typename Value>
using PerRay = std::array<Value, packet_size>;
using Triples = Planes<packet_size>;

/// Whether the rays of a packet run side by side, which Embree can exploit.
enum class Rays : std::uint8_t { coherent, scattered };

/// Rays that are traced together, and what they hit. Lanes that were never aimed are idle.
struct Packet {
  RTCRayHit16 query;
  alignas(64) PerRay<int> active;

  Packet();

  void aim(int lane, Float4 origin, Float4 direction, float reach = endless);
  /// Aims the eight rays from `first` on, or leaves them idle where `is_active` is 0.
  void aim_eight(int first, const WideTriple& origin, const WideTriple& direction, Wide reach,
                 WideIntegers is_active);

  [[nodiscard]] bool has_hit(int lane) const { return query.hit.geomID[lane] != no_index; }
  /// The same for the eight rays from `first` on.
  [[nodiscard]] WideIntegers hits(int first) const {
    return load<WideIntegers>(query.hit.geomID + first) != -1;
  }
  /// After a test for shadows: whether nothing is in the way.
  [[nodiscard]] bool is_clear(int lane) const { return query.ray.tfar[lane] >= 0; }
  /// The same for the eight rays from `first` on, as 1 or 0.
  [[nodiscard]] Wide clear_eight(int first) const {
    return load<Wide>(query.ray.tfar + first) >= 0 ? wide(1) : wide(0);
  }
  [[nodiscard]] Float4 direction(int lane) const {
    return Float4{query.ray.dir_x[lane], query.ray.dir_y[lane], query.ray.dir_z[lane], 0};
  }
  [[nodiscard]] WideTriple direction_eight(int first) const {
    const RTCRay16& ray = query.ray;
    return {load<Wide>(ray.dir_x + first), load<Wide>(ray.dir_y + first),
            load<Wide>(ray.dir_z + first)};
  }
};

struct Triangle {
  std::array<std::uint32_t, 3> corners;
  std::uint32_t part;  ///< Of the mesh; Embree passes over it.
};

/// A triangle (a, b, c), with the next one if that is (a, c, d). Embree indexes these in less than
/// half the time.
struct Quad {
  std::array<std::uint32_t, 4> corners;  ///< b, c, d and a; without a second triangle, d is a.
  std::uint32_t triangle;                ///< The number of the first.
};

/// Triangles or instances, indexed for rays.
class RayIndex {
 public:
  /// An index that serves one frame is built in haste, and is a little slower to use.
  enum class Life : std::uint8_t { frame, run };

  explicit RayIndex(Life life);

  [[nodiscard]] Life life() const { return life_; }

  /// The index refers to both lists for as long as it is used.
  [[nodiscard]] RTCGeometry new_triangles(std::span<const Float4> points,
                                          std::span<const Triangle> triangles) const;
  [[nodiscard]] RTCGeometry new_quads(std::span<const Float4> points,
                                      std::span<const Quad> quads) const;
  /// Takes over a geometry whose data is set.
  void add(RTCGeometry geometry, unsigned id);
  /// Places a built index, with its points p at `position + linear * p`.
  void add(const RayIndex& model, const Mat3& linear, const Vec3& position, unsigned id);
  /// Throws RunError if memory is short.
  void build();

  /// Shortens each ray to its first hit.
  void intersect(Packet& packet, Rays rays) const;
  /// Marks each ray that hits anything; see Packet::is_clear().
  void occlude(Packet& packet, Rays rays) const;

 private:
  [[nodiscard]] RTCGeometry new_mesh(RTCGeometryType type, std::span<const Float4> points) const;

  std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_;
  Life life_;
  bool is_empty_ = true;
};

/// As parallel_for(), but a thread that waits for the others takes on no outside work, such as a
/// whole other frame.
void share_out(std::size_t count, const std::function<void(std::size_t)>& work);

inline Packet::Packet() {
  for (int first = 0; first < packet_size; first += wide_count) {
    aim_eight(first, wide(all(0)), wide(all(1)), wide(0), WideIntegers{});
    store(query.ray.time + first, wide(0));
    store(query.ray.mask + first, ~WideIntegers{});
    store(query.ray.flags + first, WideIntegers{});
    store(query.hit.primID + first, WideIntegers{});
    store(query.hit.u + first, wide(0));
    store(query.hit.v + first, wide(0));
  }
}

inline void Packet::aim(int lane, Float4 origin, Float4 direction, float reach) {
  RTCRay16& ray = query.ray;
  ray.org_x[lane] = origin[0];
  ray.org_y[lane] = origin[1];
  ray.org_z[lane] = origin[2];
  ray.dir_x[lane] = direction[0];
  ray.dir_y[lane] = direction[1];
  ray.dir_z[lane] = direction[2];
  ray.tnear[lane] = 0;
  ray.tfar[lane] = reach;
  query.hit.geomID[lane] = query.hit.instID[0][lane] = no_index;
  active[lane] = -1;
}

inline void Packet::aim_eight(int first, const WideTriple& origin, const WideTriple& direction,
                              Wide reach, WideIntegers is_active) {
  RTCRay16& ray = query.ray;
  store(ray.org_x + first, origin.x);
  store(ray.org_y + first, origin.y);
  store(ray.org_z + first, origin.z);
  store(ray.dir_x + first, direction.x);
  store(ray.dir_y + first, direction.y);
  store(ray.dir_z + first, direction.z);
  store(ray.tnear + first, wide(0));
  store(ray.tfar + first, reach);
  store(query.hit.geomID + first, ~WideIntegers{});
  store(query.hit.instID[0] + first, ~WideIntegers{});
  store(&active[first], is_active);
}

}  // namespace populace::render
