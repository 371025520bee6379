#include "render/lighting.hpp"

#include <numbers>

#include "scene/imaging.hpp"
#include "stage/spot.hpp"

namespace populace::render {
namespace {

constexpr double half_degree = std::numbers::pi / 360;
constexpr double widest_sharp_sun = 1;
constexpr double widest_sharp_lamp = 0.02;
constexpr std::size_t most_sharp_lamps = 4;

/// The height of the roof, if the environment hides nearly all of the sky from `eye`.
std::optional<float> find_roof(const RayIndex& environment, Float4 eye) {
  constexpr int ray_count = 8 * packet_size;
  constexpr float golden_angle = 2.39996323;
  int open = 0;
  std::vector<float> heights;
  for (int first = 0; first < ray_count; first += packet_size) {
    Packet packet;
    for (int lane = 0; lane < packet_size; ++lane) {
      const auto index = static_cast<float>(first + lane);
      const float outward = std::sqrt((index + 0.5F) / ray_count);
      const float angle = index * golden_angle;
      packet.aim(lane, eye,
                 Float4{outward * std::cos(angle), outward * std::sin(angle),
                        std::sqrt(1 - outward * outward), 0});
    }
    environment.intersect(packet, Rays::scattered);
    for (int lane = 0; lane < packet_size; ++lane) {
      open += packet.has_hit(lane) ? 0 : 1;
      if (!packet.has_hit(lane) || first >= packet_size) continue;
      heights.push_back(packet.query.ray.tfar[lane] * packet.direction(lane)[2]);
    }
  }
  if (open > ray_count / 8 || heights.size() < packet_size * 3 / 4) return std::nullopt;
  std::ranges::sort(heights);
  return eye[2] + 0.9F * heights[heights.size() / 2];
}

}  // namespace

Light::Light(const Sun& sun)
    : color(to_float4(sun.color) * static_cast<float>(sun.strength)),
      is_sun_(true),
      place_(to_float4(sun.direction)),
      radius_(std::tan(std::min(sun.angle, 170.0) * half_degree)) {}

Light::Light(const Lamp& lamp, Float4 position)
    : color(to_float4(lamp.color) * static_cast<float>(lamp.strength)),
      place_(position),
      radius_(lamp.radius) {
  if (!lamp.cone) return;
  axis_ = to_float4(lamp.direction);
  edge_ = std::cos(*lamp.cone * half_degree);
  edge_steepness_ = 1 / std::max(float{stage::spot_blend} * (1 - edge_), 1e-7F);
}

Light::Ray Light::ray(Float4 point, const std::array<float, 2>& on_disc) const {
  const Float4 way = is_sun_ ? place_ : place_ - point;
  const auto [right, up] = across(unit(way));
  const Float4 direction = unit(way + (right * on_disc[0] + up * on_disc[1]) * radius_);
  if (is_sun_) return {direction, endless};
  // The ray ends on the ball, or where a flat ceiling through its centre could first be met.
  return {direction, std::max(std::sqrt(dot(way, way)) - radius_ - mounting_gap, 0.0F)};
}

SkyLight::SkyLight(const Sky& sky)
    : zenith_(to_float4(sky.zenith) * static_cast<float>(sky.strength)),
      horizon_(to_float4(sky.horizon) * static_cast<float>(sky.strength)),
      ground_(to_float4(sky.ground) * static_cast<float>(sky.strength)) {
  // The light on surfaces that face up, sideways and down, and a parabola through the three.
  constexpr int steps = 256;
  Float4 up{}, side{}, down{};  // The fourth numbers are the weights.
  for (int step = 0; step < steps; ++step) {
    const float z = 2 * (static_cast<float>(step) + 0.5F) / steps - 1;
    const Float4 light = with_fourth(seen(all(z)).lane(0), 1);
    (z > 0 ? up : down) += light * std::abs(z);
    side += light * std::sqrt(1 - z * z);
  }
  sideways_ = side / side[3];
  slope_ = (up / up[3] - down / down[3]) / 2;
  curve_ = (up / up[3] + down / down[3]) / 2 - sideways_;
}

Lighting::Lighting(const Tracer& tracer, Float4 eye)
    : sky(tracer.arrangement.look.sky),
      casts_shadows(tracer.backdrop.scene.description.imaging->render.shadows) {
  const Look& look = tracer.arrangement.look;
  Sun sun = look.sun;
  if (tracer.backdrop.scene.description.imaging->look.is_default) {
    if (const std::optional<float> roof = find_roof(tracer.backdrop.environment, eye)) {
      // Broad and from high up, it passes for a ceiling full of lamps.
      ceiling = *roof;
      sun.direction = to_array(glm::normalize(to_vec3(sun.direction) + Vec3(0, 0, 1)));
      sun.angle = 40;
    }
  }

  std::vector<Light> soft;
  if (sun.strength > 0) {
    (sun.angle <= widest_sharp_sun || !casts_shadows ? lights : soft).emplace_back(sun);
  }
  for (const Lamp& lamp : look.lamps) {
    if (lamp.strength <= 0) continue;
    const bool is_sharp = lamp.radius <= widest_sharp_lamp && look.lamps.size() <= most_sharp_lamps;
    (is_sharp || !casts_shadows ? lights : soft)
        .emplace_back(lamp, tracer.local(to_vec3(lamp.position)));
  }
  sharp_count = lights.size();
  lights.insert(lights.end(), soft.begin(), soft.end());
}

}  // namespace populace::render
