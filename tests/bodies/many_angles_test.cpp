#include "bodies/many_angles.hpp"

#include <bit>

#include <gtest/gtest.h>

#include "core/elementary.hpp"
#include "core/random.hpp"

namespace populace::bodies {
namespace {

// Manifests depend on these, and a processor without AVX takes them one by one.
TEST(ManyAngles, HaveTheBitsOfSingleOnes) {
  std::vector<double> ys, xs;
  const std::array special{0.0, -0.0, 1.0, -1.0, 1e-17, -1e-17, 1e-300};
  for (const double y : special) {
    ys.insert(ys.end(), special.size(), y);
    xs.insert(xs.end(), special.begin(), special.end());
  }
  Random random(1);
  for (int i = 0; i < 200'000; ++i) {
    ys.push_back(random.uniform(-1, 1));
    xs.push_back(random.uniform(-1, 1));
  }
  const std::vector<double> angles = atan2_degrees(ys, xs);
  ASSERT_EQ(angles.size(), ys.size());
  for (std::size_t i = 0; i < ys.size(); ++i) {
    ASSERT_EQ(std::bit_cast<std::uint64_t>(angles[i]),
              std::bit_cast<std::uint64_t>(portable::atan2_degrees(ys[i], xs[i])))
        << ys[i] << ", " << xs[i];
  }
}

}  // namespace
}  // namespace populace::bodies
