#include "python/persons.hpp"

#include <algorithm>
#include <array>

#include "conditions/record.hpp"
#include "core/json_writer.hpp"
#include "people/readers.hpp"
#include "populace/people_export.hpp"
#include "python/bodies.hpp"
#include "scene/wear_rules.hpp"

namespace populace::binding {
namespace {

OnConflict on_conflict_of(const Call& call) {
  constexpr std::array<std::string_view, 2> names{"repair", "remove"};
  return static_cast<OnConflict>(call["on_conflict"].choice(names));
}

RuleSet rules_of(const Field& source) {
  return RuleSet::parse(source.get("text").text(), source.get("file").text());
}

Preset preset_of(const Field& source, Warnings& warnings) {
  return source.is(Node::Kind::map) ? people::read_preset(source, warnings)
                                    : load_preset(path_of(source).string(), warnings);
}

Catalog catalog_of(const Field& source, Warnings& warnings) {
  return source.is(Node::Kind::map) ? people::read_catalog(source, warnings)
                                    : load_catalog(path_of(source), warnings);
}

PersonOptions settings_of(Call& call) {
  PersonOptions settings;
  settings.preset = preset_of(call["preset"], call.warnings);
  const std::shared_ptr<const makehuman::Library> library = open_library(call);
  const std::optional<Field> catalog = call.given("catalog");
  if (catalog) settings.catalog = catalog_of(*catalog, call.warnings);
  makehuman::supply(settings, *library, catalog.has_value(), call.warnings);
  if (const auto rules = call.given("conditions")) settings.conditions = rules_of(*rules);
  settings.on_conflict = on_conflict_of(call);
  return settings;
}

PeopleExportOptions export_of(Call& call) {
  const auto text = [&](std::string_view name) {
    const std::optional<Field> field = call.given(name);
    return field ? field->text() : std::string();
  };
  PeopleExportOptions options;
  options.path = path_of(call["path"]);
  options.format = text("format");
  if (const auto preset = call.given("preset")) options.preset = preset_of(*preset, call.warnings);
  options.seed = seed_of(call["seed"]);
  if (const auto count = call.given("count")) options.count = count->whole(0, largest_batch);
  options.batch = call["batch"].boolean();
  if (const auto given = call.given("catalog")) options.catalog = catalog_of(*given, call.warnings);
  if (const auto rules = call.given("conditions")) options.conditions = rules_of(*rules);
  options.on_conflict = on_conflict_of(call);
  options.assets = paths_of(call["assets"]);
  options.body = text("body");
  options.rig = text("rig");
  options.proxy = text("proxy");
  for (const Field& pose : call["poses"].items()) options.poses.push_back(path_of(pose).string());
  options.animate = call["animate"].boolean();
  if (const auto wear = call.given("wear")) options.wear = scene::read_wear(*wear);
  options.threads = threads_of(call);
  options.progress = call.progress;
  return options;
}

}  // namespace

RuleSet load_rules(Call& call) { return RuleSet::load(path_of(call["rules"]).string()); }

RuleSet parse_rules(Call& call) { return rules_of(call.arguments); }

Bytes rules_text(Call& /*call*/, const RuleSet& rules) { return {rules.text()}; }

Json generate_condition(Call& call, const RuleSet& rules) {
  Json json;
  append_json(json.text, populace::generate_condition(rules, *call.random, on_conflict_of(call)));
  return json;
}

Json condition_probabilities(Call& call, const RuleSet& rules) {
  Json json;
  append_probabilities_json(json.text,
                            populace::condition_probabilities(rules, on_conflict_of(call)));
  return json;
}

std::string condition_to_prompt(Call& call) {
  Condition condition;
  for (const Field& trait : call["condition"].members()) {
    condition.push_back({trait.key(), trait.text()});
  }
  return populace::condition_to_prompt(condition);
}

Sampler make_sampler(Call& call) {
  PersonOptions settings = settings_of(call);
  const BatchSpec batch = settings.preset.batch;
  return {PersonSampler(std::move(settings)), batch};
}

Json draw_person(Call& call, const Sampler& sampler) {
  Json json;
  append_person_json(json.text, sampler.persons.draw(seed_of(call["seed"])));
  return json;
}

Json lay_out_batch(Call& call, const Sampler& sampler) {
  const Seed base = seed_of(call["base_seed"]);
  const std::optional<Field> given = call.given("count");
  const std::uint64_t count =
      given ? given->whole(0, largest_batch) : std::max<std::int64_t>(sampler.batch.count, 0);
  if (count > largest_batch) {
    throw InputError("the preset's batch.count is too large for a list; give a count");
  }
  PythonRandom random(base);
  const std::vector<BatchPlacement> places = compute_batch_placements(sampler.batch, count, random);
  JsonWriter json;
  json.begin_list();
  auto place = places.begin();
  for (const std::int64_t seed : derive_character_seeds(base, count)) {
    std::string text;
    append_json(text, *place++);
    json.begin_list().value(seed).raw(text).end();
  }
  return {json.end().take()};
}

Json export_people(Call& call) {
  const ExportedPeople result = populace::export_people(export_of(call));
  call.warnings.insert(call.warnings.end(), result.warnings.begin(), result.warnings.end());
  JsonWriter json;
  json.begin_list();
  for (const ExportedPerson& one : result.people) {
    json.begin_list().raw(one.record).value(one.file.string()).end();
  }
  return {json.end().take()};
}

}  // namespace populace::binding
