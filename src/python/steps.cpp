#include "python/steps.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "conditions/record.hpp"
#include "core/json_writer.hpp"
#include "core/text.hpp"
#include "people/names.hpp"
#include "people/python_text.hpp"
#include "people/readers.hpp"

namespace populace::binding {
namespace {

std::vector<Candidate> candidates_of(const Call& call) {
  std::vector<Candidate> candidates;
  for (const Field& item : call["candidates"].items()) {
    candidates.push_back(people::read_candidate(item));
  }
  return candidates;
}

std::string index_of(const Candidate* pick, const std::vector<Candidate>& candidates) {
  return pick == nullptr ? "null" : std::to_string(pick - candidates.data());
}

Json record_of(const auto& value) {
  Json json;
  append_json(json.text, value);
  return json;
}

ValueDistribution distribution_of(const Field& name, Warnings& warnings) {
  const auto found = std::ranges::find(people::distribution_names, name.text());
  if (found != people::distribution_names.end()) {
    return static_cast<ValueDistribution>(found - people::distribution_names.begin());
  }
  warnings.push_back(
      name.describe(fmt::format("unknown value {} counts as 'bell'; {}", name.shown(),
                                suggest(name.text(), people::distribution_names))));
  return ValueDistribution::bell;
}

}  // namespace

Phenotype phenotype_of(const Field& macro) {
  const auto read = [](const Field& map, std::string_view key, double missing) {
    const std::optional<Field> field = map.find(key);
    return field ? field->number({0, 1}) : missing;
  };
  macro.allow_keys({"gender", "age", "muscle", "weight", "height", "proportions", "cupsize",
                    "firmness", "race"});
  const auto slider = [&](std::string_view key) { return read(macro, key, 0.5); };
  Phenotype body{slider("gender"),  slider("age"),      slider("muscle"),
                 slider("weight"),  slider("height"),   slider("proportions"),
                 slider("cupsize"), slider("firmness"), {0.33, 0.33, 0.33}};
  if (const auto race = macro.find("race")) {
    race->allow_keys(people::race_names);
    body.race = {read(*race, "asian", 0), read(*race, "caucasian", 0), read(*race, "african", 0)};
  }
  return body;
}

Json sample_value(Call& call) {
  const ValueDistribution distribution = distribution_of(call["distribution"], call.warnings);
  const double neutral = call["neutral"].number({-1e15, 1e15});
  const double deviation = call["max_deviation"].number({-1e15, 1e15});
  return {python::repr(populace::sample_value(distribution, neutral, deviation, *call.random))};
}

Json randomize_macro_info_dict(Call& call) {
  const Preset preset = people::read_preset(call["spec"], call.warnings);
  return record_of(populace::randomize_macro_info_dict(preset, *call.random));
}

std::string describe_macro_info_dict(Call& call) {
  const std::optional<Field> spec = call.given("spec");
  const Preset preset = spec ? people::read_preset(*spec, call.warnings) : Preset();
  return populace::describe_macro_info_dict(phenotype_of(call["macro"]), seed_of(call["seed"]),
                                            preset.phenotype);
}

Json skin_labels(Call& call) {
  const Phenotype body = phenotype_of(call["macro"]);
  const std::optional<std::string_view> race = skin_race_label(body);
  JsonWriter json;
  json.begin_list().value(skin_gender_label(body)).value(skin_age_label(body));
  return {(race ? json.value(*race) : json.raw("null")).end().take()};
}

Json pick_random_skin(Call& call) {
  const Preset preset = people::read_preset(call["spec"], call.warnings);
  const std::vector<Candidate> candidates = candidates_of(call);
  return {index_of(
      populace::pick_random_skin(preset, phenotype_of(call["macro"]), candidates, *call.random),
      candidates)};
}

Json pick_random_bodypart(Call& call) {
  const BodyPartSpec spec = people::read_bodypart_spec(call["spec_section"], call.warnings);
  const std::vector<Candidate> candidates = candidates_of(call);
  return {index_of(
      populace::pick_random_bodypart(spec, phenotype_of(call["macro"]), candidates, *call.random),
      candidates)};
}

Json pick_random_clothes(Call& call) {
  const ClothesSpec spec = people::read_clothes_spec(call["clothes_section"], call.warnings);
  const std::vector<Candidate> candidates = candidates_of(call);
  JsonWriter json;
  json.begin_list();
  for (const auto& [slot, pick, warning] :
       populace::pick_random_clothes(spec, phenotype_of(call["macro"]), candidates, *call.random)) {
    json.begin_object().field("slot", name_of(slot)).key("pick").raw(index_of(pick, candidates));
    json.key("warning").raw(warning_json(warning)).end();
  }
  return {json.end().take()};
}

std::string pick_random_alternative_material(Call& call) {
  const std::optional<Field> name = call.given("default_name");
  std::vector<std::string> alternatives;
  for (const Field& item : call["alternatives"].items()) alternatives.push_back(item.text());
  return populace::pick_random_alternative_material(name ? name->text() : "", alternatives,
                                                    *call.random);
}

Json pick_random_details(Call& call) {
  const DetailsSpec spec = people::read_details_spec(call["spec_details"], call.warnings);
  return record_of(populace::pick_random_details(
      spec, people::read_detail_sections(call["sections"]), *call.random));
}

Json derive_character_seeds(Call& call) {
  const std::vector<std::int64_t> seeds = populace::derive_character_seeds(
      seed_of(call["base_seed"]), call["count"].whole(0, largest_batch));
  return {JsonWriter().list(seeds).take()};
}

Json compute_batch_placements(Call& call) {
  const BatchSpec spec = people::read_batch_spec(call["batch_spec"], call.warnings);
  JsonWriter json;
  json.begin_list();
  for (const BatchPlacement& place : populace::compute_batch_placements(
           spec, call["count"].whole(0, largest_batch), *call.random)) {
    json.raw(record_of(place).text);
  }
  return {json.end().take()};
}

}  // namespace populace::binding
