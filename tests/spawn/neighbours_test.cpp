#include <set>

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "spawn/neighbour_grid.hpp"

namespace populace::spawn {
namespace {

Vec3 draw_point(Random& random, const Vec3& middle, double spread) {
  const double x = random.uniform(-spread, spread);
  const double y = random.uniform(-spread, spread);
  return middle + Vec3(x, y, random.uniform(-spread, spread) / 4);
}

TEST(PointGrid, OffersAllThatAreNearAndIsCertainOnlyOfThose) {
  Random random(1);
  PointGrid grid;
  for (const Vec3 middle : {Vec3(0), Vec3(-9.9e7, 4e6, 300)}) {
    for (const double distance : {1e-4, 0.7, 50.0}) {
      // A heap overflows its buckets, and twins a period apart have the same rounded place.
      const double width = 2 * std::max(distance, 0.002);
      const Vec3 period(width * 0x1p20, 0, 0);
      grid.reset(width);
      std::vector<Vec3> points;
      for (std::uint32_t item = 0; item < 600; ++item) {
        const Vec3 point = draw_point(random, middle, distance * (item % 3 == 0 ? 0.5 : 12));
        grid.insert(points.emplace_back(item > 500 ? point + period : point), item);
      }
      int near = 0;
      for (int query = 0; query < 100; ++query) {
        const Vec3 center = draw_point(random, middle, distance * (query % 2 == 0 ? 2 : 12));
        std::set<std::uint32_t> offered;
        grid.any(center, distance, distance, [&](std::uint32_t item, bool is_certain) {
          EXPECT_TRUE(!is_certain || glm::distance(points[item], center) < distance);
          offered.insert(item);
          return false;
        });
        for (std::uint32_t item = 0; item < points.size(); ++item) {
          if (glm::distance(points[item], center) > distance) continue;
          EXPECT_TRUE(offered.contains(item));
          ++near;
        }
      }
      EXPECT_GT(near, 100);
    }
  }
}

TEST(NeighbourGrid, FindsWhatASearchOfAllFinds) {
  Random random(2);
  const auto draw = [&] {
    const Vec3 center = draw_point(random, Vec3(500, -20, 3), 40);
    const double radius = std::ldexp(random.uniform(1, 2), static_cast<int>(random.below(10)) - 6);
    return Cylinder{center, radius, random.uniform(0, 9)};
  };
  NeighbourGrid grid;
  for (const std::uint32_t count : {2000, 30, 300}) {
    grid.clear();
    std::vector<Cylinder> all;
    for (std::uint32_t item = 0; item < count; ++item) grid.insert(all.emplace_back(draw()), item);
    for (int query = 0; query < 50; ++query) {
      const Cylinder around = draw();
      std::set<std::uint32_t> found, expected;
      grid.any(around, [&](std::uint32_t item) { return found.insert(item), false; });
      for (std::uint32_t item = 0; item < count; ++item) {
        const Vec3 away = all[item].center - around.center;
        if (glm::length(plan(away)) <= around.radius + all[item].radius &&
            std::abs(away.z) <= around.half_height + all[item].half_height) {
          expected.insert(item);
        }
      }
      EXPECT_EQ(found, expected);
    }
  }
}

}  // namespace
}  // namespace populace::spawn
