#include "people/phenotype.hpp"

#include <algorithm>
#include <cmath>

#include "core/elementary.hpp"
#include "people/names.hpp"
#include "people/python_text.hpp"

namespace populace {
namespace people {
namespace {

constexpr std::array age_anchors{0.0, 0.1875, 0.5, 0.75, 1.0};
constexpr std::size_t middle_age = 3;
constexpr std::array age_band_ends{0.09, 0.34, 0.65, 0.85};

double neutral_of(const AttributeSpec& attribute) {
  return std::clamp(attribute.neutral, 0.0, 1.0);
}

/// In the preset's order, less unknown names. Empty for an attribute that is not included.
std::vector<std::size_t> allowed_indices(const AttributeSpec& attribute,
                                         const std::vector<std::string>& known,
                                         std::span<const std::string_view> names) {
  std::vector<std::size_t> indices;
  if (!attribute.include) return indices;
  for (const std::string& name : attribute.allowed.value_or(known)) {
    if (std::ranges::find(known, name) == known.end()) continue;
    indices.push_back(std::ranges::find(names, name) - names.begin());
  }
  return indices;
}

double discrete(const AttributeSpec& attribute, const std::vector<std::size_t>& allowed,
                std::span<const double> values, PythonRandom& random) {
  return allowed.empty() ? neutral_of(attribute) : values[allowed[random.choice(allowed.size())]];
}

std::string_view nearest_age(double age, const PhenotypeSpec& spec) {
  std::size_t best = 0;
  for (std::size_t i = 1; i < age_anchors.size(); ++i) {
    if (i == middle_age && !spec.breast_age_cutoff) continue;
    if (std::abs(age - age_anchors[i]) < std::abs(age - age_anchors[best])) best = i;
  }
  return age_names[best];
}

double unclamped(ValueDistribution distribution, double neutral, double deviation,
                 PythonRandom& random) {
  switch (distribution) {
    case ValueDistribution::flat:
      return random.uniform(neutral - deviation, neutral + deviation);
    case ValueDistribution::pyramid:
      return random.triangular(neutral - deviation, neutral + deviation, neutral);
    case ValueDistribution::peak: {
      const double side = random.random() - 0.5;
      return neutral - std::copysign(deviation / 4, side) * portable::log(1 - 2 * std::abs(side));
    }
    default:
      return neutral + random.gauss(0, deviation / 3);
  }
}

}  // namespace

PhenotypeSampler::PhenotypeSampler(const PhenotypeSpec& spec) : spec_(spec) {
  using enum DiscreteAttribute;
  genders_ = allowed_indices(spec.gender, get_discrete_value_names(gender), gender_names);
  ages_ = allowed_indices(spec.age, get_discrete_value_names(age, spec), age_names);
  races_ = allowed_indices(spec.race, get_discrete_value_names(race), race_names);
}

double PhenotypeSampler::continuous(const AttributeSpec& attribute, PythonRandom& random) const {
  if (!attribute.include) return neutral_of(attribute);
  return sample_value(spec_.distribution, attribute.neutral, attribute.deviation, random);
}

RaceWeights PhenotypeSampler::draw_race(PythonRandom& random) const {
  if (!spec_.race.include || (spec_.discrete_race && races_.empty())) return {};
  std::array<double, 3> weights{};
  if (spec_.discrete_race) {
    weights[races_[random.choice(races_.size())]] = 1;
  } else {
    for (double& weight : weights) weight = random.random();
  }
  const double sum = weights[0] + weights[1] + weights[2];
  return sum > 0 ? RaceWeights{weights[0] / sum, weights[1] / sum, weights[2] / sum}
                 : RaceWeights{};
}

Phenotype PhenotypeSampler::draw(PythonRandom& random, const Overrides& overrides) const {
  Phenotype body;
  body.muscle = continuous(spec_.muscle, random);
  body.weight = continuous(spec_.weight, random);
  body.height = continuous(spec_.height, random);
  body.proportions = continuous(spec_.proportions, random);
  body.gender = spec_.discrete_gender
                    ? discrete(spec_.gender, genders_, std::array{0.0, 1.0}, random)
                    : continuous(spec_.gender, random);
  body.age = spec_.discrete_age ? discrete(spec_.age, ages_, age_anchors, random)
                                : continuous(spec_.age, random);
  body.race = draw_race(random);
  if (!body.is_minor()) {
    for (const auto& [member, value] : overrides) body.*member = value;
  }
  const double gender_cutoff =
      spec_.breast_age_cutoff ? spec_.breast_gender_cutoff.value_or(0.6) : 0.5;
  const bool drawn =
      body.gender < gender_cutoff && body.age >= spec_.breast_age_cutoff.value_or(0.5);
  body.cupsize = drawn ? continuous(spec_.cupsize, random) : neutral_of(spec_.cupsize);
  body.firmness = drawn ? continuous(spec_.firmness, random) : neutral_of(spec_.firmness);
  return body;
}

Labels labels_of(const Phenotype& phenotype) {
  const std::array weights{phenotype.race.asian, phenotype.race.caucasian, phenotype.race.african};
  const auto race = std::ranges::find_if(weights, [](double weight) { return weight > 0.5; });
  const auto band = std::ranges::upper_bound(age_band_ends, phenotype.age);
  return {phenotype.gender < 0.5 ? 0U : 1U, static_cast<std::size_t>(band - age_band_ends.begin()),
          static_cast<std::size_t>(race - weights.begin())};
}

}  // namespace people

double sample_value(ValueDistribution distribution, double neutral, double max_deviation,
                    PythonRandom& random) {
  double value = neutral;
  if (max_deviation > 0) {
    value = std::clamp(people::unclamped(distribution, neutral, max_deviation, random),
                       neutral - max_deviation, neutral + max_deviation);
  }
  return std::clamp(value, 0.0, 1.0);
}

Phenotype randomize_macro_info_dict(const Preset& preset, PythonRandom& random) {
  return people::PhenotypeSampler(preset.phenotype).draw(random);
}

std::string describe_macro_info_dict(const Phenotype& phenotype, const Seed& seed,
                                     const PhenotypeSpec& spec) {
  const std::string_view age = people::nearest_age(phenotype.age, spec);
  std::string text;
  text.reserve(120);
  const auto append = [&](std::string_view before, double number) {
    python::append_rounded(text.append(before), number);
  };
  text.append("Generated with seed ").append(seed.text());
  text.append(age == "old" ? ": An " : ": A ").append(age);
  append(" (", phenotype.age);
  text.append(") ").append(skin_race_label(phenotype).value_or("mixed race"));
  append(" (", phenotype.race.african);
  append("/", phenotype.race.asian);
  append("/", phenotype.race.caucasian);
  const double gender = phenotype.gender;
  append(gender < 0.4 ? ") female (" : gender > 0.6 ? ") male (" : ") neutral (", gender);
  text += ')';
  return text;
}

std::string_view skin_gender_label(const Phenotype& phenotype) {
  return people::gender_names[people::labels_of(phenotype).gender];
}

std::string_view skin_age_label(const Phenotype& phenotype) {
  return people::age_names[people::labels_of(phenotype).age];
}

std::optional<std::string_view> skin_race_label(const Phenotype& phenotype) {
  const std::size_t race = people::labels_of(phenotype).race;
  if (race == people::Labels::mixed) return std::nullopt;
  return people::race_names[race];
}

}  // namespace populace
