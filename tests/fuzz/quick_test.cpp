// What every build feeds to every reader. To search further, run ./dev fuzz.

#include <set>

#include <gtest/gtest.h>

#include "fuzz/mutate.hpp"
#include "fuzz/trial.hpp"

namespace populace::fuzz {

void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }

namespace {

namespace fs = std::filesystem;

std::set<fs::path> files_in(const fs::path& folder) {
  std::error_code missing;
  return {fs::directory_iterator(folder, missing), {}};
}

class Reading : public ::testing::TestWithParam<Target> {
 protected:
  bool is_refused(const std::string& input) {
    try {
      return !trial_.refusal_of(input).empty();
    } catch (const std::exception& fault) {
      ADD_FAILURE() << fault.what() << "\nThe input: " << ::testing::PrintToString(input);
      return false;
    }
  }

  Trial trial_{GetParam()};
};

TEST_P(Reading, AcceptsEachSampleAndSurvivesItsTruncationsAndMutations) {
  const std::set<fs::path> samples = files_in(trial_.samples());
  ASSERT_FALSE(samples.empty());
  for (const fs::path& file : samples) {
    SCOPED_TRACE(file.filename());
    const std::string sample = bytes_of(file);
    ASSERT_EQ(trial_.refusal_of(sample), "");
    int refusals = 0;
    for (std::size_t size = 0; size < sample.size(); ++size) {
      refusals += is_refused(sample.substr(0, size)) ? 1 : 0;
    }
    const Random random = Random(1).branch(file.filename().string());
    for (int index = 0; index < GetParam().mutations; ++index) {
      refusals += is_refused(mutate(sample, random.branch(index))) ? 1 : 0;
    }
    EXPECT_GT(refusals, 0) << "so the input does not reach its reader";
    EXPECT_EQ(trial_.refusal_of(sample), "") << "so a bad input has left something behind";
  }
  const fs::path failures = testing::source_folder() / "tests/fuzz/failures" / GetParam().name;
  for (const fs::path& file : files_in(failures)) {
    SCOPED_TRACE(file.filename());
    is_refused(bytes_of(file));
  }
}

INSTANTIATE_TEST_SUITE_P(, Reading, ::testing::ValuesIn(all_targets()),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace populace::fuzz
