#include "render/light_picker.hpp"

#include "render/directions.hpp"

namespace populace::render {

POPULACE_HOT void LightPicker::weigh(const Surfaces& surfaces) {
  surfaces_ = &surfaces;
  for (int first = 0; first < packet_size; first += wide_count) {
    const WideTriple position = surfaces.position.eight(first);
    const WideTriple normal = surfaces.normal.eight(first);
    Wide total{};
    for (std::size_t index = 0; index < lights_.size(); ++index) {
      const Arrival arrival = lights_[index].arrival(position);
      const Wide facing = max(dot(normal, arrival.direction), wide(0));
      total += facing * arrival.share * wide(sum(lights_[index].color));
      store(&running_totals_[index][first], total);
    }
  }
}

LightPicker::Test LightPicker::test(const PerRay<Float4>& numbers, Rays rays) const {
  Test test{};
  if (lights_.empty()) return test;
  Packet packet;
  for (int lane = 0; lane < packet_size; ++lane) {
    const float total = running_totals_.back()[lane];
    const auto picked = std::ranges::upper_bound(running_totals_, numbers[lane][2] * total, {},
                                                 [&](const auto& totals) { return totals[lane]; });
    if (picked == running_totals_.end()) continue;
    const Light& light = lights_[picked - running_totals_.begin()];
    test.light[lane] = light.color * (total / sum(light.color));
    const Float4 position = surfaces_->position[lane];
    const Light::Ray ray = light.ray(position, on_disc(numbers[lane]));
    packet.aim(lane, position, out_of(surfaces_->normal[lane], ray.direction),
               lighting_.below_ceiling(position, ray.direction, ray.reach));
  }
  if (lighting_.casts_shadows) tracer_.occlude(packet, rays);
  for (int lane = 0; lane < packet_size; ++lane) test.clear[lane] = packet.is_clear(lane) ? 1 : 0;
  return test;
}

}  // namespace populace::render
