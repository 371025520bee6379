#include "render/raster.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "render/studio.hpp"

namespace populace::render {
namespace {

using namespace populace::testing;

/// Compares each pixel with the ray that Embree traces through it.
void expect_as_traced(const Studio& studio) {
  const Renderer renderer(studio.scene);
  const FrameScene frame(renderer, studio.frame);
  const Camera& camera = studio.camera;
  const Picture picture = frame.picture(camera, {.depth = true, .ids = true});
  int hits = 0, differences = 0;
  for (std::size_t at = 0; at < picture.ids.size(); ++at) {
    const std::size_t row = at / picture.width;
    const Vec2 off =
        Vec2(at % picture.width, row) - Vec2(camera.principal_point[0], camera.principal_point[1]);
    const Vec3 ray = to_vec3(camera.rotation[0]) * off.x / camera.focal_length[0] +
                     to_vec3(camera.rotation[1]) * off.y / camera.focal_length[1] +
                     to_vec3(camera.rotation[2]);
    const Hit hit = frame.trace(to_vec3(camera.position), ray).value_or(Hit{});
    hits += hit.distance > 0 ? 1 : 0;
    if (hit.id != picture.ids[at] ||
        std::abs(hit.distance - picture.depth[at]) > 1e-4 * hit.distance)
      ++differences;
  }
  EXPECT_GT(hits, 1000);
  EXPECT_LE(differences, 2);  // Rounding decides a pixel whose centre is on an edge.
}

Mesh splinters(Random& random, int count, double size) {
  Mesh piece;
  for (std::uint32_t corner = 0; corner < 3U * count; ++corner) {
    piece.positions.push_back(
        {random.uniform(-size, size), random.uniform(-size, size), random.uniform(-size, size)});
    if (corner % 3 == 2) piece.triangles.push_back({corner - 2, corner - 1, corner});
  }
  return whole(piece, matt(0.5));
}

/// Level, with a vertex every `step` from -`cells` to `cells`.
Mesh net(std::uint32_t cells, double step) {
  Mesh piece;
  const std::uint32_t side = 2 * cells + 1;
  for (std::uint32_t row = 0; row < side; ++row) {
    for (std::uint32_t column = 0; column < side; ++column) {
      piece.positions.emplace_back((Vec2(column, row) - 1.0 * cells) * step, 0);
      if (row == 0 || column == 0) continue;
      const std::uint32_t at = row * side + column;
      piece.triangles.push_back({at, at - 1, at - side - 1});
      piece.triangles.push_back({at, at - side - 1, at - side});
    }
  }
  return whole(piece, matt(0.5));
}

TEST(Raster, AgreesWithRaysAmongCoarseAndFineMeshesAllAroundTheCamera) {
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    Studio studio;
    studio.camera.size = {131, 70};
    studio.camera.principal_point = {60.2, 41.7};
    studio.look_from({0.1, -3, 0.4}, {0, 0, 0});
    // From a few triangles, through tiles that are too deep to draw, to too many.
    studio.add(splinters(random, std::array{3, 30, 1000}[seed % 3], 30), true);
    studio.add(splinters(random, seed < 3 ? 5 : 2000, 0.3), true);
    for (int i = 0; i < 12; ++i) {
      const Vec3 position{random.uniform(-2, 2), random.uniform(-4, 2), random.uniform(-1, 1)};
      studio.place(splinters(random, i % 2 == 0 ? 4 : 300, 0.2), position).scale =
          random.uniform(0.5, 2);
    }
    expect_as_traced(studio);
  }
}

TEST(Raster, LeavesNoGapWhereEdgesAndCornersLieOnPixelCentres) {
  Studio studio;
  studio.camera.principal_point = {32, 32};
  studio.add(net(7, 0.5), true);
  const Picture picture = studio.picture();
  EXPECT_EQ(std::ranges::count(picture.ids, 1), Studio::side * Studio::side);
}

TEST(Raster, ASheetThroughTheEyeHidesNothing) {
  Studio studio;
  studio.camera.principal_point = {32, 32};
  studio.look_from({0, -5, 0}, {0, 0, 0});
  studio.add_floor(matt(0.5));
  studio.add(whole(box_piece({{-9, 0, -9}, {9, 1, 9}}), matt(0.5)), true);
  for (const float depth : studio.picture().depth) ASSERT_NEAR(depth, 5, 1e-4);
}

TEST(Quads, GiveTheHitsOfTheirTriangles) {
  Mesh mesh = net(4, 1);
  mesh.triangles.erase(mesh.triangles.begin() + 41);  // Leaves its partner single.
  --mesh.parts[0].triangle_count;
  TextureCache textures;
  const Prototype triangles(mesh, textures, RayIndex::Life::run),
      quads(mesh, textures, RayIndex::Life::frame);
  ASSERT_TRUE(quads.shape.has_quads() && !triangles.shape.has_quads());
  Random random(2);
  for (int round = 0; round < 100; ++round) {
    Packet expected;
    for (int lane = 0; lane < packet_size; ++lane) {
      expected.aim(lane, to_float4(Vec3{random.uniform(-4, 4), random.uniform(-4, 4), 1}),
                   Float4{0, 0, -1, 0});
    }
    Packet found = expected;
    triangles.intersect(expected, Rays::scattered);
    quads.intersect(found, Rays::scattered);
    for (int lane = 0; lane < packet_size; ++lane) {
      ASSERT_EQ(found.has_hit(lane), expected.has_hit(lane));
      if (!found.has_hit(lane)) continue;
      ASSERT_EQ(found.query.hit.primID[lane], expected.query.hit.primID[lane]);
      ASSERT_NEAR(found.query.hit.u[lane], expected.query.hit.u[lane], 1e-5);
      ASSERT_NEAR(found.query.hit.v[lane], expected.query.hit.v[lane], 1e-5);
    }
  }
}

}  // namespace
}  // namespace populace::render
