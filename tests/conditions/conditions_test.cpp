#include <algorithm>
#include <cmath>
#include <map>
#include <thread>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "conditions/record.hpp"
#include "core/random.hpp"
#include "support/chi_square.hpp"
#include "support/files.hpp"

namespace populace {
namespace {

std::string error_of(const std::string& text) {
  return testing::input_error([&] { RuleSet::parse(text, "r.yaml"); });
}

/// Five lines, to which a test adds the sixth.
const std::string two_axes =
    "version: 1\naxes:\n  build: {lean: 1, stocky: 2}\n  age: [young, old]\nmandatory: [build]\n";
const std::string one_optional = two_axes + "optional: [age]\n";

TEST(RuleSet, MistakesAreErrorsAtTheirPosition) {
  const std::vector<std::pair<std::string, const char*>> cases{
      {"axes: {a: [x]}", "r.yaml:1:1: the key 'version' is missing"},
      {"version: 2\nmoods: []", "r.yaml:1:10: version: version 2 was made for a newer Populace"},
      {"version: 1\naxes: {}", "r.yaml:2:7: axes: there is no axis"},
      {"version: 1\naxes: {a: []}", "2:11: axes.a: the axis has no values"},
      {"version: 1\naxes: {a: [x, x]}", "2:15: axes.a[1]: 'x' is listed twice"},
      {"version: 1\naxes: {a: {x: -1}}", "2:15: axes.a.x: expected a number of at least 0"},
      {"version: 1\naxes: {a: {x: .nan}}", "2:15: axes.a.x: expected a number"},
      {"version: 1\naxes: {a: {x: 0}}", "2:11: axes.a: every weight is 0"},
      {"version: 1\naxes: {a: {x: 1,5}}", "decimal point"},
      {"version: 1\naxes: {a: {x:1}}", "put a space after the colon"},
      {two_axes, "4:3: axes: 'age' is never drawn"},
      {two_axes + "optional: [agr]", "6:12: optional[0]: unknown axis 'agr'; did you mean 'age'?"},
      {two_axes + "optional: [build]", "6:12: optional[0]: 'build' is listed already"},
      {one_optional + "exclusions: [{when: {ages: old}, bar: {build: lean}}]", "7:22: "},
      {one_optional + "exclusions: [{when: {age: old}, bar: {build: leen}}]",
       "7:46: exclusions[0].bar.build: unknown value 'leen'; did you mean 'lean'?"},
      {one_optional + "exclusions: [{when: {age: old}, bar: {age: young}}]", "cannot bar itself"},
      {one_optional + "exclusions: [{when: {age: old}, bar: {build: [lean, stocky]}}]",
       "3:3: axes: the mandatory axis 'build' has no value left beside age 'old'"},
      {one_optional + "ties: {age: {young: {age: [0.3, 0.5]}}}",
       "7:27: ties.age.young.age: 0.3 is under 18"},
      {one_optional + "ties: {age: {old: {age: [0.9, 0.8]}}}", "runs backwards"},
      {one_optional + "ties: {age: {old: {hight: 1}}}", "did you mean 'height'?"},
      {one_optional + "ties: {build: {lean: {muscle: [0.6, 1]}}, age: {old: {muscle: [0, 0.5]}}}",
       "7:63: ties: age 'old' needs muscle from 0 to 0.5, but may meet build 'lean'"},
  };
  for (const auto& [text, expected] : cases) EXPECT_CONTAINS(error_of(text), expected);
}

TEST(RuleSet, WhatCannotHappenIsNoMistake) {
  const std::string dead_end = "exclusions: [{when: {age: old}, bar: {build: [lean, stocky]}}]\n";
  EXPECT_EQ(error_of(one_optional + dead_end + "max_optional: 0"), "no error");
  EXPECT_EQ(
      error_of(one_optional + "exclusions: [{when: {build: [lean, stocky]}, bar: {age: old}}]"),
      "no error");
  EXPECT_EQ(error_of(one_optional + "exclusions: [{when: {age: old}, bar: {build: lean}}]\n"
                                    "ties: {build: {lean: {muscle: 1}}, age: {old: {muscle: 0}}}"),
            "no error");
}

/// Twenty axes of eight values, and fifty rules that each bar two values.
std::string large_rules(std::uint64_t seed, int mandatory) {
  Random random(seed);
  std::string axes, required, optional, rules;
  for (int axis = 0; axis < 20; ++axis) {
    axes +=
        fmt::format("a{}: {{v0: 1, v1: 2, v2: 3, v3: 1, v4: 1, v5: 2, v6: 1, v7: 0.5}}, ", axis);
    (axis < mandatory ? required : optional) += fmt::format("a{}, ", axis);
  }
  for (int rule = 0; rule < 50; ++rule) {
    const std::uint64_t cause = random.below(20);
    const std::uint64_t barred = (cause + 1 + random.below(19)) % 20;
    const std::array values{random.below(8), random.below(8), random.below(8)};
    rules += fmt::format("{{when: {{a{}: v{}}}, bar: {{a{}: [v{}, v{}]}}}}, ", cause, values[0],
                         barred, values[1], values[2]);
  }
  return fmt::format("version: 1\naxes: {{{}}}\nmandatory: [{}]\noptional: [{}]\nexclusions: [{}]",
                     axes, required, optional, rules);
}

TEST(RuleSet, LargeSetsAreCheckedWithinTheLimit) {
  for (int seed = 0; seed < 60; ++seed) {
    const std::string error = error_of(large_rules(seed, 1 + seed % 20));
    if (error != "no error") {
      EXPECT_CONTAINS(error, "has no value left");
    }
  }
}

void expect_frequencies(const RuleSet& rules, OnConflict on_conflict) {
  constexpr int draws = 20000;
  std::map<std::string, std::map<std::string, double>> seen;
  PythonRandom random(5);
  for (int i = 0; i < draws; ++i) {
    for (const Trait& trait : generate_condition(rules, random, on_conflict)) {
      ++seen[trait.axis][trait.value];
    }
  }
  // The first cell of each axis stands for its absence.
  std::map<std::string, std::array<std::vector<double>, 2>> cells;
  for (const auto& [trait, probability] : condition_probabilities(rules, on_conflict)) {
    auto& [counts, chances] = cells[trait.axis];
    if (counts.empty()) counts.push_back(draws), chances.push_back(1);
    counts.push_back(seen[trait.axis][trait.value]);
    chances.push_back(probability);
    counts[0] -= counts.back();
    chances[0] -= probability;
  }
  for (auto& [axis, both] : cells) {
    if (std::abs(both[1][0]) < 1e-12) both[1][0] = 0;
    EXPECT_TRUE(testing::fits(both[0], both[1])) << axis;
  }
}

TEST(Probabilities, AgreeWithFrequencies) {
  for (const RuleSet& rules :
       {RuleSet::load("character"), RuleSet::load("worker"), RuleSet::parse(large_rules(1, 4))}) {
    expect_frequencies(rules, OnConflict::repair);
    expect_frequencies(rules, OnConflict::remove);
  }
}

PersonSampler sampler_of(const Preset& preset, const std::optional<RuleSet>& rules) {
  return PersonSampler({preset, {}, {}, rules, OnConflict::repair});
}

bool has(const Person& person, const Trait& trait) {
  const Condition traits = person.traits.value_or(Condition());
  return std::ranges::find(traits, trait) != traits.end();
}

TEST(Person, UntiedTraitsLeaveThePersonAloneAndAreIndependentOfIt) {
  Preset preset = get_adults_spec();
  preset.phenotype.distribution = ValueDistribution::flat;
  const PersonSampler plain = sampler_of(preset, std::nullopt);
  const PersonSampler described = sampler_of(preset, RuleSet::load("character"));
  std::vector<double> skinny(2);
  for (int seed = 0; seed < 2000; ++seed) {
    const Person person = described.draw(seed);
    ASSERT_EQ(person.phenotype, plain.draw(seed).phenotype);
    if (has(person, {"physique", "skinny"})) ++skinny[person.phenotype.muscle < 0.5 ? 0 : 1];
  }
  EXPECT_TRUE(testing::is_uniform(skinny));
}

TEST(Person, TiedTraitsShapeTheBodyWithANaturalSpread) {
  Warnings warnings;
  PersonOptions settings;
  settings.catalog =
      load_catalog(testing::source_folder() / "tests/people/sample/catalog.json", warnings);
  settings.conditions = RuleSet::load("character-tied");
  const PersonSampler sampler(settings);
  std::vector<double> weights(6);
  for (int seed = 0; seed < 10000; ++seed) {
    const Person person = sampler.draw(seed);
    ASSERT_FALSE(person.phenotype.is_minor());
    if (has(person, {"age", "ancient"})) {
      ASSERT_GE(person.phenotype.age, 0.92);
      ASSERT_TRUE(person.skin->name.starts_with("old") || person.skin->name.starts_with("Old"));
    }
    if (has(person, {"physique", "stocky"})) {
      ++weights.at(static_cast<std::size_t>(std::floor((person.phenotype.weight - 0.65) / 0.05)));
    }
  }
  EXPECT_TRUE(testing::fits(weights, {1, 3, 5, 5, 3, 1}));
}

TEST(Person, OnlyAdultsHaveTraitsAndAPrompt) {
  Preset preset = get_default_phenotype_spec();
  preset.phenotype.discrete_age = true;
  const PersonSampler plain = sampler_of(preset, std::nullopt);
  const PersonSampler tied = sampler_of(preset, RuleSet::load("worker-tied"));
  std::vector<double> minors(2);
  for (int seed = 0; seed < 200; ++seed) {
    const Person person = tied.draw(seed);
    const Phenotype untied = plain.draw(seed).phenotype;
    ++minors[untied.is_minor() ? 1 : 0];
    if (untied.is_minor()) {
      EXPECT_EQ(person.phenotype, untied);
      EXPECT_EQ(person.traits, Condition());
      EXPECT_FALSE(person.prompt);
    } else {
      EXPECT_FALSE(person.phenotype.is_minor());
      EXPECT_TRUE(person.prompt.value_or("").starts_with("a fully clothed adult "));
    }
  }
  EXPECT_TRUE(testing::is_uniform(minors));
}

TEST(Person, TraitsCannotContradictTheClothedAdult) {
  const auto error_with = [](const std::string& value) {
    const auto rules = RuleSet::parse("version: 1\naxes: {a: [" + value + "]}\nmandatory: a", "r");
    return testing::input_error([&] { sampler_of(get_adults_spec(), rules); });
  };
  EXPECT_CONTAINS(error_with("one of the Kids"), "r:2:12: axes: 'one of the Kids' cannot be");
  EXPECT_CONTAINS(error_with("shirtless"), "clothed adults");
  EXPECT_EQ(error_with("canteen boss"), "no error");
}

TEST(Person, ThreadsShareASamplerAndPeopleOutliveIt) {
  PersonOptions settings;
  settings.catalog.skins.push_back(
      {"a skin with a name too long to be kept inline", "", "", "", {}});
  settings.conditions = RuleSet::load("worker-tied");
  std::array<std::vector<Person>, 2> people;
  {
    const PersonSampler sampler(std::move(settings));
    const auto draw = [&](std::size_t thread) {
      for (int seed = 0; seed < 300; ++seed) people.at(thread).push_back(sampler.draw(seed));
    };
    const std::jthread other(draw, 1);
    draw(0);
  }
  std::array<std::string, 2> records;
  for (std::size_t thread = 0; thread < 2; ++thread) {
    for (const Person& person : people.at(thread)) append_person_json(records.at(thread), person);
  }
  EXPECT_TRUE(records[0] == records[1]);
  EXPECT_CONTAINS(records[0], "too long to be kept inline");
}

}  // namespace
}  // namespace populace
