#include "render/paths.hpp"

#include "render/directions.hpp"

namespace populace::render {
namespace {

constexpr int most_bounces = 8;
/// In whites. A rare path to something brighter would leave a speck.
constexpr double brightest_path = 12;

}  // namespace

PathFollower::PathFollower(const Tracer& tracer, const Lens& lens, const Lighting& lighting)
    : tracer_(tracer),
      lighting_(lighting),
      reader_(tracer, lens),
      picker_(tracer, lighting, lighting.lights),
      brightest_(brightest_path / std::exp2(tracer.arrangement.look.exposure)) {}

void PathFollower::follow(Random& random) {
  for (int bounce = 1; !paths_.empty(); ++bounce) {
    next_paths_.clear();
    for (std::size_t first = 0; first < paths_.size(); first += packet_size) {
      const std::size_t count = std::min<std::size_t>(packet_size, paths_.size() - first);
      step(std::span(paths_).subspan(first, count), bounce < most_bounces, random);
    }
    paths_.swap(next_paths_);
  }
}

void PathFollower::step(std::span<const Path> paths, bool may_go_on, Random& random) {
  const auto count = static_cast<int>(paths.size());
  Packet packet;
  PerRay<Float4> numbers{};
  for (int lane = 0; lane < count; ++lane) {
    const Path& path = paths[lane];
    packet.aim(lane, path.origin, path.direction,
               lighting_.below_ceiling(path.origin, path.direction, endless));
    numbers[lane] = random_three(random);
  }
  tracer_.intersect(packet, Rays::scattered);
  Surfaces surfaces{};
  reader_.read(packet, SurfaceReader::Detail::blurred, surfaces);
  picker_.weigh(surfaces);
  const LightPicker::Test direct = picker_.test(numbers, Rays::scattered);

  for (int lane = 0; lane < count; ++lane) {
    const Path& path = paths[lane];
    const Float4 base = surfaces.base[lane];
    const Float4 light = packet.has_hit(lane) ? surfaces.emission[lane] +
                                                    base * direct.light[lane] * direct.clear[lane]
                                              : lighting_.sky.seen(all(path.direction[2])).lane(0);
    *path.total += min(light * path.filter, all(brightest_)) * path.share;
    if (!packet.has_hit(lane) || !may_go_on) continue;

    // Dim paths mostly end here, and the others stand in for them.
    const Float4 filter = path.filter * base;
    const float chance = std::min(1.5F * greatest(filter), 1.0F);
    const Float4 next = random_three(random);
    if (next[2] >= chance) continue;
    next_paths_.push_back({surfaces.position[lane],
                           matt_direction(surfaces.normal[lane], surfaces.face[lane], next),
                           path.total, path.share, filter / chance});
  }
}

}  // namespace populace::render
