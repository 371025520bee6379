#include "populace/people.hpp"

#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "support/chi_square.hpp"
#include "support/files.hpp"

namespace populace {
namespace {

Preset parse(std::string_view json, Warnings& warnings) {
  return deserialize_spec_from_json_string(json, warnings, "p.json");
}

std::vector<Candidate> named(std::initializer_list<const char*> names) {
  std::vector<Candidate> candidates;
  for (const char* name : names) candidates.push_back({name, name, "", "", {}});
  return candidates;
}

TEST(Preset, AWrongTypeIsAnErrorAtItsPosition) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"[]", "p.json:1:1: expected a map"},
      {"{\n\"version\": }", "p.json:2:12: invalid JSON"},
      {R"({"phenotype": 3})", "p.json:1:15: phenotype: expected a map"},
      {R"({"phenotype": {"distribution": 3}})", "1:32: phenotype.distribution: expected text"},
      {R"({"phenotype": {"attributes": {"age": {"neutral": "0.5"}}}})", "remove the quotes"},
      {R"({"phenotype": {"attributes": {"age": {"allowed": "old"}}}})", "expected a list"},
      {R"({"assets": {"hair": {"enabled": 1}}})", "1:33: assets.hair.enabled: expected true or"},
      {R"({"assets": {"hair": {"include": ["bob"]}}})", "assets.hair.include: expected text"},
      {R"({"batch": {"x_max": 1e300}})", "1:21: batch.x_max: expected a number"},
  };
  for (const auto& one : cases) {
    Warnings warnings;
    EXPECT_CONTAINS(testing::input_error([&] { parse(one.first, warnings); }), one.second);
  }
}

TEST(Preset, EachLeniencyHasAWarning) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {R"("phenotype": {"distribution": "Flat"})", "counts as 'bell'; did you mean 'flat'?"},
      {R"("phenotype": {"attributes": {"age": {"allowed": ["middleage"]}}})", "breast_age_cutoff"},
      {R"("phenotype": {"attributes": {"age": {"neutral": 25}}})", "25 is outside"},
      {R"("phenotype": {"discrete_agr": true})", "did you mean 'discrete_age'?"},
      {R"("phenotype": {"breast_gender_cutoff": 0.2})", "not used without"},
      {R"("phenotype": {}, "assets": {"hair": {"include": "bob"}})", "'enabled' is missing"},
      {R"("phenotype": {}, "batch": {"row_length": 0})", "0 is less than 1"},
      {R"("phenotype": {}, "batch": {"count": 2.5})", "counts as 2"},
      {R"("phenotype": {}, "version": 8)", "newer than 7"},
      {R"("version": 1)", "'phenotype' is missing"},
  };
  for (const auto& [members, expected] : cases) {
    Warnings warnings;
    parse(std::string("{") + members + "}", warnings);
    ASSERT_EQ(warnings.size(), 1U) << members;
    EXPECT_CONTAINS(warnings[0], expected);
    EXPECT_CONTAINS(warnings[0], "p.json:1:");
  }
}

TEST(Preset, SavingChangesOnlyWhatWasEdited) {
  Warnings warnings;
  Preset preset = parse(R"({"later": 1.0, "batch": {"x_min": 1, "x_max": 2}, "assets": null,
                            "details": {"sections": {"arms": {"max": 1}}}})",
                        warnings);
  preset.batch.x_max = 3;
  preset.assets.bodyparts[BodyPart::hair].enabled = true;
  preset.details.sections.erase("arms");
  std::string saved = serialize_spec_to_json_string(preset);
  std::erase_if(saved, [](char letter) { return letter == ' ' || letter == '\n'; });
  EXPECT_EQ(saved, R"({"assets":{"hair":{"enabled":true}},"batch":{"x_max":3.0,"x_min":1},)"
                   R"("details":{"sections":{}},"later":1.0})");
}

TEST(Preset, ListsItsNames) {
  using Names = std::vector<std::string>;
  const auto names_of = [](const auto& members) {
    Names names;
    for (const auto member : members) names.emplace_back(name_of(member));
    return names;
  };
  EXPECT_EQ(names_of(get_plain_bodypart_types()),
            (Names{"eyebrows", "eyelashes", "teeth", "tongue"}));
  EXPECT_EQ(names_of(get_clothes_slots()), (Names{"head", "full_body", "upper_body", "lower_body",
                                                  "hands", "feet", "underwear", "accessories"}));
  PhenotypeSpec released;
  released.breast_age_cutoff = 0.4;
  EXPECT_EQ(get_discrete_value_names(DiscreteAttribute::age, released),
            (Names{"baby", "child", "young", "middleage", "old"}));
}

TEST(Preset, AdultsAreAdultsOfManyAges) {
  const Preset adults = get_adults_spec();
  EXPECT_GE(adults.phenotype.age.neutral - adults.phenotype.age.deviation, adult_age);
  PythonRandom random(1);
  double youngest = 1;
  double oldest = 0;
  for (int i = 0; i < 5000; ++i) {
    const double age = randomize_macro_info_dict(adults, random).age;
    youngest = std::min(youngest, age);
    oldest = std::max(oldest, age);
  }
  EXPECT_GE(youngest, adult_age);
  EXPECT_LT(youngest, 0.4);
  EXPECT_GT(oldest, 0.85);
}

TEST(SampleValue, FollowsEachDistribution) {
  // The share below t deviations from the neutral, for t from -1 to 0.
  const std::vector<std::pair<ValueDistribution, double (*)(double)>> cases{
      {ValueDistribution::flat, [](double t) { return (1 + t) / 2; }},
      {ValueDistribution::pyramid, [](double t) { return (1 + t) * (1 + t) / 2; }},
      {ValueDistribution::bell, [](double t) { return std::erfc(-3 * t / std::sqrt(2.0)) / 2; }},
      {ValueDistribution::peak, [](double t) { return std::exp(4 * t) / 2; }},
  };
  for (const auto& [spread, below] : cases) {
    std::vector<double> counts(20), weights(20);
    for (int cell = 0; cell < 10; ++cell) {
      const double before = cell == 0 ? 0 : below(cell / 10.0 - 1);
      weights[cell] = weights[19 - cell] = below((cell + 1) / 10.0 - 1) - before;
    }
    PythonRandom random(3);
    for (int i = 0; i < 40000; ++i) {
      const double t = (sample_value(spread, 0.5, 0.25, random) - 0.5) / 0.25;
      ASSERT_LE(std::abs(t), 1);
      ++counts[std::min(19, static_cast<int>((t + 1) * 10))];
    }
    EXPECT_TRUE(testing::fits(counts, weights));
  }
}

TEST(Picks, ShortLabelsDoNotMatchInsideLongOnes) {
  Preset preset = get_default_phenotype_spec();
  preset.assets.skin.fallback = false;
  Phenotype body;
  body.race = {1, 0, 0};
  const auto skins = named({"young_asian_FEMALE", "young_caucasian_male"});
  PythonRandom random(0);
  EXPECT_EQ(pick_random_skin(preset, body, skins, random), nullptr);
  EXPECT_EQ(random.random(), PythonRandom(0).random());
  preset.assets.skin.fallback = true;
  EXPECT_EQ(pick_random_skin(preset, body, skins, random), &skins[1]);
}

TEST(Picks, NoGarmentIsWornTwice) {
  ClothesSpec spec;
  spec[ClothesSlot::feet] = {true, 100, "", "boot", "", "", ""};
  spec[ClothesSlot::hands] = {true, 100, "", "boot,glove", "", "", ""};
  spec[ClothesSlot::head] = spec[ClothesSlot::feet];
  const auto clothes = named({"glove_b", "boot", "a_glove", "boot"});
  std::vector<double> gloves(clothes.size());
  PythonRandom random(0);
  for (int i = 0; i < 400; ++i) {
    const std::vector<ClothesPick> picks = pick_random_clothes(spec, {}, clothes, random);
    ++gloves.at(picks.at(1).pick - clothes.data());
    EXPECT_EQ(picks.at(2).warning, ClothesWarning::empty_pool);
  }
  EXPECT_TRUE(testing::fits(gloves, {1, 0, 1, 0}));
}

/// The placements by MPFB's rule, with every pair compared.
std::vector<BatchPlacement> scatter_plainly(const BatchSpec& spec, std::size_t count) {
  PythonRandom random(9);
  std::vector<BatchPlacement> places;
  while (places.size() < count) {
    BatchPlacement place{0, 0, 0, true};
    for (int tries = 0; tries < 26 && place.overlap; ++tries) {
      place.x = random.uniform(spec.x_min, spec.x_max);
      place.y = random.uniform(spec.y_min, spec.y_max);
      place.overlap = std::ranges::any_of(places, [&](const BatchPlacement& other) {
        return std::hypot(other.x - place.x, other.y - place.y) < spec.min_distance;
      });
    }
    places.push_back(place);
  }
  return places;
}

TEST(Batch, TheGridOfEarlierPlacesMissesNone) {
  for (const auto& [width, depth, distance] : {std::array{10.0, 10.0, 1.0},
                                               {-7.0, 3.0, 0.9},
                                               {20.0, 0.0, 0.2},
                                               {0.0, 0.0, 1.0},
                                               {1.0, 1.0, 50.0},
                                               {1e12, 1.0, 1e-300},
                                               {3.0, 0.71, 1.0}}) {
    BatchSpec spec;
    spec.strategy = BatchStrategy::random;
    spec.random_rotation = false;
    spec.x_max = spec.x_min + width;
    spec.y_max = spec.y_min + depth;
    spec.min_distance = distance;
    PythonRandom random(9);
    EXPECT_TRUE(std::ranges::equal(compute_batch_placements(spec, 400, random),
                                   scatter_plainly(spec, 400),
                                   [](const BatchPlacement& a, const BatchPlacement& b) {
                                     return a.x == b.x && a.y == b.y && a.overlap == b.overlap;
                                   }))
        << width << " by " << depth;
  }
}

}  // namespace
}  // namespace populace
