#include "render/embree.hpp"

#include <glm/mat4x3.hpp>
#include <tbb/task_arena.h>

#include "core/parallel.hpp"
#include "populace/error.hpp"

namespace populace::render {
namespace {

RTCDevice device() {
  // In Debian 12's build, AVX-512's test for shadows stores a mask as 16 bits and reads it as 64,
  // and so loops for ever on what the stack held before.
  static RTCDevice shared = rtcNewDevice("max_isa=avx2");
  if (shared == nullptr) throw RunError("Embree cannot start on this processor");
  // Each is chosen when Embree is built, and would silently change masks and shadows.
  if (rtcGetDeviceProperty(shared, RTC_DEVICE_PROPERTY_FILTER_FUNCTION_SUPPORTED) == 0 ||
      rtcGetDeviceProperty(shared, RTC_DEVICE_PROPERTY_BACKFACE_CULLING_ENABLED) != 0) {
    throw RunError("pictures need an Embree with filter functions, and without back-face culling");
  }
  return shared;
}

void check() {
  if (rtcGetDeviceError(device()) == RTC_ERROR_NONE) return;
  throw RunError("Embree could not index the scene for its pictures; is memory short?");
}

RTCGeometry new_geometry(RTCGeometryType type) {
  RTCGeometry geometry = rtcNewGeometry(device(), type);
  if (geometry == nullptr) check();
  return geometry;
}

#if RTC_VERSION_MAJOR >= 4
RTCRayQueryFlags flags_of(Rays rays) {
  return rays == Rays::coherent ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT;
}

void find_hits(RTCScene scene, Packet& packet, Rays rays) {
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.flags = flags_of(rays);
  rtcIntersect16(packet.active.data(), scene, &packet.query, &arguments);
}

void find_shadows(RTCScene scene, Packet& packet, Rays rays) {
  RTCOccludedArguments arguments;
  rtcInitOccludedArguments(&arguments);
  arguments.flags = flags_of(rays);
  rtcOccluded16(packet.active.data(), scene, &packet.query.ray, &arguments);
}
#else
RTCIntersectContext context_of(Rays rays) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  if (rays == Rays::coherent) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  return context;
}

void find_hits(RTCScene scene, Packet& packet, Rays rays) {
  RTCIntersectContext context = context_of(rays);
  rtcIntersect16(packet.active.data(), scene, &context, &packet.query);
}

void find_shadows(RTCScene scene, Packet& packet, Rays rays) {
  RTCIntersectContext context = context_of(rays);
  rtcOccluded16(packet.active.data(), scene, &context, &packet.query.ray);
}
#endif

}  // namespace

RayIndex::RayIndex(Life life) : scene_(rtcNewScene(device()), rtcReleaseScene), life_(life) {
  check();
  // Without this, rays slip between triangles that share an edge.
  rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
  if (life == Life::frame) rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_LOW);
}

RTCGeometry RayIndex::new_mesh(RTCGeometryType type, std::span<const Float4> points) const {
  RTCGeometry geometry = new_geometry(type);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, points.data(),
                             0, sizeof(Float4), points.size());
  if (life_ == Life::frame) rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_LOW);
  return geometry;
}

RTCGeometry RayIndex::new_triangles(std::span<const Float4> points,
                                    std::span<const Triangle> triangles) const {
  RTCGeometry geometry = new_mesh(RTC_GEOMETRY_TYPE_TRIANGLE, points);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, triangles.data(),
                             0, sizeof(Triangle), triangles.size());
  return geometry;
}

RTCGeometry RayIndex::new_quads(std::span<const Float4> points, std::span<const Quad> quads) const {
  RTCGeometry geometry = new_mesh(RTC_GEOMETRY_TYPE_QUAD, points);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, quads.data(), 0,
                             sizeof(Quad), quads.size());
  return geometry;
}

void RayIndex::add(RTCGeometry geometry, unsigned id) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometryByID(scene_.get(), geometry, id);
  rtcReleaseGeometry(geometry);
  is_empty_ = false;
}

void RayIndex::add(const RayIndex& model, const Mat3& linear, const Vec3& position, unsigned id) {
  if (model.is_empty_) return;
  RTCGeometry geometry = new_geometry(RTC_GEOMETRY_TYPE_INSTANCE);
  rtcSetGeometryInstancedScene(geometry, model.scene_.get());
  const glm::mat4x3 transform(linear[0], linear[1], linear[2], position);
  rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &transform);
  add(geometry, id);
}

void RayIndex::build() {
  tbb::this_task_arena::isolate([&] { rtcCommitScene(scene_.get()); });
  check();
}

void RayIndex::intersect(Packet& packet, Rays rays) const {
  if (!is_empty_) find_hits(scene_.get(), packet, rays);
}

void RayIndex::occlude(Packet& packet, Rays rays) const {
  if (!is_empty_) find_shadows(scene_.get(), packet, rays);
}

void share_out(std::size_t count, const std::function<void(std::size_t)>& work) {
  tbb::this_task_arena::isolate([&] { parallel_for(count, work); });
}

}  // namespace populace::render
