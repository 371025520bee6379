#include "render/renderer.hpp"

#include <glm/matrix.hpp>

#include "render/exposure.hpp"
#include "render/lens.hpp"
#include "scene/imaging.hpp"

namespace populace::render {
namespace {

/// The place of the placement whose mesh holds `id`, which is not a part of the environment.
std::size_t holder_of(const Tracer& tracer, std::uint32_t id) {
  const std::size_t placements = tracer.arrangement.placements.size();
  return (id <= placements ? id : tracer.worn.at(id - placements - 1).wearer) - 1;
}

/// Traces rays on through all triangles but those that `counts` accepts, and sets `found` to 1 for
/// each ray that meets one of those. The others are left idle.
template <typename Counts>
void seek(const auto& index, Packet& packet, std::span<std::uint8_t> found, Counts counts) {
  RTCRay16& ray = packet.query.ray;
  const auto reach = std::to_array(ray.tfar);
  std::fill(packet.active.begin() + found.size(), packet.active.end(), 0);
  while (std::ranges::any_of(packet.active, std::identity{})) {
    index.intersect(packet, Rays::coherent);
    for (std::size_t lane = 0; lane < found.size(); ++lane) {
      if (packet.active[lane] == 0) continue;
      found[lane] = packet.has_hit(lane) && counts(triangle_hit(packet, lane)) ? 1 : 0;
      if (found[lane] != 0 || !packet.has_hit(lane)) {
        packet.active[lane] = 0;
        continue;
      }
      ray.tnear[lane] = std::max(ray.tnear[lane], ray.tfar[lane]) * (1 + 0x1p-21F) + 1e-9F;
      ray.tfar[lane] = reach[lane];
      packet.query.hit.geomID[lane] = no_index;
    }
  }
}

/// Which of `points` show a triangle that `counts` accepts, between two depths.
template <typename Counts>
std::vector<std::uint8_t> seek_all(const auto& index, const Lens& lens,
                                   std::span<const Vec2> points, double near, double far,
                                   Counts counts) {
  std::vector<std::uint8_t> found(points.size());
  Packet packet;
  for (std::size_t first = 0; first < points.size() && far > 0; first += packet_size) {
    const std::size_t count = std::min<std::size_t>(packet_size, points.size() - first);
    ImagePoints some;
    for (std::size_t lane = 0; lane < packet_size; ++lane) {
      const Vec2& point = points[first + std::min(lane, count - 1)];
      some.x[lane] = point.x;
      some.y[lane] = point.y;
    }
    lens.aim(some, packet);
    std::ranges::fill(packet.query.ray.tnear, std::max(near, 0.0));
    std::ranges::fill(packet.query.ray.tfar, far);
    seek(index, packet, std::span(found).subspan(first, count), counts);
  }
  return found;
}

}  // namespace

Renderer::Renderer(const scene::LoadedScene& scene)
    : backdrop_(std::make_unique<Backdrop>(scene)) {}

Renderer::~Renderer() = default;

FrameScene::FrameScene(const Renderer& renderer, const Arrangement& arrangement)
    : tracer_(std::make_unique<Tracer>(*renderer.backdrop_, arrangement)) {}

FrameScene::~FrameScene() = default;

Picture FrameScene::picture(const Camera& camera, const Wanted& wanted) const {
  return expose(*tracer_, camera, wanted);
}

std::optional<Hit> FrameScene::trace(const Vec3& origin, const Vec3& direction,
                                     double start) const {
  Packet packet;
  packet.aim(0, tracer_->local(origin), to_float4(direction));
  packet.query.ray.tnear[0] = std::max(start, 0.0);
  tracer_->intersect(packet, Rays::scattered);
  if (!packet.has_hit(0)) return std::nullopt;
  return Hit{tracer_->id_of(triangle_hit(packet, 0)), packet.query.ray.tfar[0]};
}

std::vector<std::uint8_t> FrameScene::covers(const Camera& camera, std::uint32_t id, Worn worn,
                                             std::span<const Vec2> points) const {
  const Tracer& tracer = *tracer_;
  const Vec3 eye = to_vec3(camera.position);
  if (id >= tracer.first_part_id) {
    const auto& part = tracer.backdrop.scene.imaging->parts.at(id - tracer.first_part_id);
    const double depth = glm::dot(part.center - eye, to_vec3(camera.rotation[2]));
    const double radius = 1.01 * glm::length(part.half_extents);
    return seek_all(tracer.backdrop.environment, Lens(camera, tracer.local(eye)), points,
                    depth - radius, depth + radius,
                    [&](const TriangleKey& key) { return tracer.id_of(key) == id; });
  }

  const std::size_t holder = holder_of(tracer, id);
  const Prototype* prototype = tracer.prototype_of(holder);
  if (prototype == nullptr) return std::vector<std::uint8_t>(points.size());
  const Placement& placement = tracer.arrangement.placements[holder];
  const Mat3 inward = glm::inverse(linear_part(placement));
  const Lens lens(camera, to_float4(inward * (eye - to_vec3(placement.position))), inward);
  const bool takes_all = worn == Worn::with && id == holder + 1;
  return seek_all(*prototype, lens, points, 0, infinity, [&](const TriangleKey& key) {
    return takes_all ||
           tracer.id_of({static_cast<unsigned>(holder), key.geometry, key.primitive}) == id;
  });
}

Instance FrameScene::instance(std::uint32_t id, Worn worn) const {
  const Tracer& tracer = *tracer_;
  const scene::LoadedScene& scene = tracer.backdrop.scene;
  if (id >= tracer.first_part_id) {
    const scene::ClassedPart& part = scene.imaging->parts.at(id - tracer.first_part_id);
    return {&scene.environment[part.item], part.parts};
  }

  const std::size_t holder = holder_of(tracer, id);
  const Prototype* prototype = tracer.prototype_of(holder);
  if (prototype == nullptr) return {};
  const Placement& placement = tracer.arrangement.placements[holder];
  Instance instance{
      &prototype->shape.mesh(), {}, linear_part(placement), to_vec3(placement.position)};
  const bool takes_all = worn == Worn::with && id == holder + 1;
  for (std::uint32_t part = 0; part < instance.mesh->parts.size(); ++part) {
    if (takes_all || tracer.id_of(holder, part) == id) instance.parts.push_back(part);
  }
  return instance;
}

const stage::Cast& FrameScene::cast() const { return tracer_->cast; }

}  // namespace populace::render
