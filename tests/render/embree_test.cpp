#include "render/embree.hpp"

#include <gtest/gtest.h>

namespace populace::render {
namespace {

/// Leaves set bits where the next call keeps its variables.
[[gnu::noinline]] void soil_stack() {
  std::array<volatile std::uint8_t, 200'000> bytes;
  for (volatile std::uint8_t& byte : bytes) byte = 0xFF;
}

/// The index must hold a roof over positive x alone.
void expect_shadows(const RayIndex& index, Rays rays) {
  Packet packet;
  for (int lane = 0; lane < packet_size; ++lane) {
    packet.aim(lane, Float4{static_cast<float>(lane) - 7.5F, 0, 0, 0}, Float4{0, 0, 1, 0});
  }
  soil_stack();
  index.occlude(packet, rays);
  for (int lane = 0; lane < packet_size; ++lane) {
    EXPECT_EQ(packet.is_clear(lane), lane < 8) << lane;
  }
}

// Debian 12's Embree never returns from this with AVX-512.
TEST(RayIndex, FindsShadowsWhateverTheStackHeld) {
  const std::array<Float4, 3> points{Float4{0, -9, 1, 0}, Float4{0, 9, 1, 0}, Float4{99, 0, 1, 0}};
  const std::array<Triangle, 1> triangles{{{{0, 1, 2}, 0}}};
  for (const RayIndex::Life life : {RayIndex::Life::run, RayIndex::Life::frame}) {
    RayIndex model(life), placed(life);
    model.add(model.new_triangles(points, triangles), 0);
    model.build();
    placed.add(model, Mat3(1), Vec3(0), 0);
    placed.build();
    for (const Rays rays : {Rays::scattered, Rays::coherent}) {
      expect_shadows(model, rays);
      expect_shadows(placed, rays);
    }
  }
}

}  // namespace
}  // namespace populace::render
