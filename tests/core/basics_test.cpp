#include <gtest/gtest.h>

#include "core/distribution.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/json_writer.hpp"
#include "core/parallel.hpp"
#include "core/rotation.hpp"
#include "core/text.hpp"
#include "populace/error.hpp"
#include "support/chi_square.hpp"
#include "support/files.hpp"

namespace populace {
namespace {

TEST(Parallel, PassesOnTheFailureOfTheLowestIndex) {
  const auto fail_from_400 = [](std::size_t index) {
    if (index >= 400) throw RunError(std::to_string(index));
  };
  try {
    with_threads(4, [&] { parallel_for(1000, fail_from_400); });
    FAIL() << "nothing was thrown";
  } catch (const RunError& error) {
    EXPECT_STREQ(error.what(), "400");
  }
}

TEST(ChiSquare, AgreesWithTheTables) {
  // The level is 1e-4, where one degree of freedom allows 15.1 and two allow 18.4.
  EXPECT_TRUE(testing::is_uniform({5190, 4810}));        // 14.4
  EXPECT_FALSE(testing::is_uniform({5200, 4800}));       // 16
  EXPECT_TRUE(testing::is_uniform({1095, 905, 1000}));   // 18.05
  EXPECT_FALSE(testing::is_uniform({1097, 903, 1000}));  // 18.8
}

TEST(Random, BranchesIgnoreHowMuchTheParentWasUsed) {
  Random used(1);
  used.bits();
  EXPECT_EQ(used.branch("a").bits(), Random(1).branch("a").bits());
  EXPECT_NE(Random(1).branch(2).bits(), Random(2).branch(1).bits());
  EXPECT_NE(used.branch(1).branch(2).bits(), used.branch(2).branch(1).bits());
}

TEST(Random, NeighbouringBranchesAreIndependent) {
  std::vector<double> pairs(100);
  for (std::uint64_t key = 0; key < 40'000; key += 2) {
    ++pairs[Random(0).branch(key).below(10) * 10 + Random(0).branch(key + 1).below(10)];
  }
  EXPECT_TRUE(testing::is_uniform(pairs));
}

TEST(Distribution, UniformCountsIncludeBothEnds) {
  Random random(3);
  std::vector<double> counts(7);
  for (int i = 0; i < 8000; ++i) ++counts.at(Distribution{2, 5}.draw_count(random));
  EXPECT_TRUE(testing::fits(counts, {0, 0, 1, 1, 1, 1, 0}));
}

TEST(Rotation, EulerAnglesTurnAboutXThenYThenZ) {
  EXPECT_EQ(euler_rotation({90, 0, 90}) * Vec3(0, 1, 0), Vec3(0, 0, 1));
  EXPECT_EQ(euler_rotation({90, 0, 90}) * Vec3(0, 0, 1), Vec3(1, 0, 0));
  EXPECT_EQ(euler_rotation({0, 90, 0}) * Vec3(0, 0, 1), Vec3(1, 0, 0));
  EXPECT_NEAR(to_quaternion(yaw_rotation(45))[2], 0.38268, 1e-5);
}

TEST(Text, Patterns) {
  EXPECT_TRUE(matches_pattern("Ground*", "GroundB_01"));
  EXPECT_TRUE(matches_pattern("*a?é[1]", "banaéé[1]"));
  EXPECT_FALSE(matches_pattern("Ground*", "Underground"));
  EXPECT_FALSE(matches_pattern("a?", "a"));
}

TEST(Text, AccentsEncodedApartAreNamed) {
  const std::array<std::string_view, 1> known = {"caf\u00E9"};
  EXPECT_CONTAINS(suggest("cafe\u0301", known), "accents are encoded another way");
  EXPECT_EQ(suggest("cafe", known).find("accents"), std::string::npos);
}

TEST(JsonWriter, EscapesTextAndKeepsNumbersShort) {
  JsonWriter json;
  json.begin_object().field("a\"\n\xE9", Vec3(-0.0, 4e6, 0.1)).field("n", 3).end();
  EXPECT_EQ(json.take(), "{\"a\\\"\\u000a\uFFFD\": [0, 4000000, 0.1], \"n\": 3}");
}

TEST(Files, FailuresNameTheirCause) {
  const testing::TemporaryFolder folder;
  const std::filesystem::path file = folder.write("a b/é.txt", "abc");
  EXPECT_EQ(sha256(read_file(file, 3)),  // The example of FIPS 180.
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_CONTAINS(testing::input_error([&] { read_file(file, 2); }), "above the limit");
  EXPECT_CONTAINS(testing::input_error([&] { read_file(folder.path(), 2); }), "this is a folder");
  EXPECT_THROW(write_file(folder.path() / "missing/file", "x"), RunError);
}

}  // namespace
}  // namespace populace
