#pragma once

#include <algorithm>

#include "people/names.hpp"
#include "populace/preset.hpp"

// The keys of a preset, listed once for both reading and writing. A visitor `v` has:
//   v.key(name, member)            a plain value
//   v.expected(name, member)       one whose absence is worth a warning
//   v.within(name, member, a, b)   a number that MPFB's panel keeps from a to b
//   v.at_least(name, member, a)    a whole number that counts as a where it is less
//   v.percent(name, member)        a chance
//   v.word(name, member, names)    a member of an enumeration
//   v.allowed(member, names)       a list of discrete values
//   v.section(name, visit)         a map with fixed keys
//   v.sections(name, map, visit)   a map with the user's keys
namespace populace::people {

void visit_phenotype(auto& v, PhenotypeSpec& spec) {
  v.word("distribution", spec.distribution, distribution_names);
  v.key("discrete_gender", spec.discrete_gender);
  v.key("discrete_age", spec.discrete_age);
  v.key("discrete_race", spec.discrete_race);
  v.key("breast_age_cutoff", spec.breast_age_cutoff);
  v.key("breast_gender_cutoff", spec.breast_gender_cutoff);
  v.section("attributes", [&](auto& attributes) {
    const auto attribute = [&](std::string_view name, AttributeSpec& one,
                               std::optional<DiscreteAttribute> kind = {}) {
      attributes.section(name, [&](auto& keys) {
        keys.key("include", one.include);
        if (kind) keys.allowed(one.allowed, get_discrete_value_names(*kind, spec));
        if (kind == DiscreteAttribute::race) return;
        keys.within("neutral", one.neutral, 0.0, 1.0);
        keys.within("deviation", one.deviation, 0.0, 1.0);
      });
    };
    attribute("gender", spec.gender, DiscreteAttribute::gender);
    attribute("age", spec.age, DiscreteAttribute::age);
    attribute("race", spec.race, DiscreteAttribute::race);
    attribute("muscle", spec.muscle);
    attribute("weight", spec.weight);
    attribute("height", spec.height);
    attribute("proportions", spec.proportions);
    attribute("cupsize", spec.cupsize);
    attribute("firmness", spec.firmness);
  });
}

void visit_creation(auto& v, CreationSpec& spec) {
  v.key("scale_factor", spec.scale_factor);
  v.key("detailed_helpers", spec.detailed_helpers);
  v.key("extra_vertex_groups", spec.extra_vertex_groups);
  v.key("mask_helpers", spec.mask_helpers);
  v.key("rig", spec.rig);
  v.key("auto_generate_rigify", spec.auto_generate_rigify);
  v.key("meta_rig_action", spec.meta_rig_action);
  v.key("add_subdiv_modifier", spec.add_subdiv_modifier);
  v.key("subdiv_render_levels", spec.subdiv_render_levels);
}

void visit_filter(auto& v, NameFilter& filter) {
  v.key("pack", filter.pack);
  v.key("include", filter.include);
  v.key("exclude", filter.exclude);
}

void visit_skin(auto& v, SkinSpec& spec) {
  v.expected("enabled", spec.enabled);
  visit_filter(v, spec.filter);
  v.key("match_gender", spec.match_gender);
  v.key("match_age", spec.match_age);
  v.key("match_race", spec.match_race);
  v.key("fallback", spec.fallback);
  v.key("skin_type", spec.skin_type);
  v.key("material_instances", spec.material_instances);
}

void visit_bodypart(auto& v, BodyPart part, BodyPartSpec& spec) {
  if (part == BodyPart::eyes) {
    v.word("mode", spec.mode, eyes_mode_names);
    v.key("material_type", spec.material_type);
  } else {
    v.expected("enabled", spec.enabled);
    visit_filter(v, spec.filter);
  }
  if (part == BodyPart::hair) {
    v.key("match_gender", spec.match_gender);
    v.key("fallback", spec.fallback);
  }
  if (part == BodyPart::eyes || part == BodyPart::hair) {
    v.key("randomize_alt_materials", spec.randomize_alt_materials);
  }
}

void visit_slot(auto& v, ClothesSlotSpec& spec) {
  v.expected("enabled", spec.enabled);
  v.percent("chance", spec.chance);
  v.key("pack", spec.pack);
  v.key("include_any", spec.include_any);
  v.key("include_female", spec.include_female);
  v.key("include_male", spec.include_male);
  v.key("exclude", spec.exclude);
}

void visit_clothes(auto& v, ClothesSpec& spec) {
  for (const ClothesSlot slot : get_clothes_slots()) {
    v.section(name_of(slot), [&](auto& keys) { visit_slot(keys, spec[slot]); });
  }
}

void visit_assets(auto& v, AssetsSpec& spec) {
  v.key("asset_material_type", spec.asset_material_type);
  v.section("skin", [&](auto& keys) { visit_skin(keys, spec.skin); });
  for (const BodyPart part : get_bodypart_types()) {
    v.section(name_of(part), [&](auto& keys) { visit_bodypart(keys, part, spec.bodyparts[part]); });
  }
  v.section("clothes", [&](auto& slots) { visit_clothes(slots, spec.clothes); });
}

void visit_details(auto& v, DetailsSpec& spec) {
  v.expected("enabled", spec.enabled);
  v.key("symmetry", spec.symmetry);
  v.sections("sections", spec.sections, [](auto& keys, DetailSectionSpec& section) {
    keys.at_least("min", section.min, 0);
    keys.at_least("max", section.max, std::max<std::int64_t>(section.min, 0));
    keys.key("include", section.include);
    keys.key("exclude", section.exclude);
    keys.within("deviation", section.deviation, 0.0, 1.0);
  });
}

void visit_batch(auto& v, BatchSpec& spec) {
  v.at_least("count", spec.count, 0);
  v.word("strategy", spec.strategy, strategy_names);
  v.key("random_rotation", spec.random_rotation);
  v.key("origin_x", spec.origin_x);
  v.key("origin_y", spec.origin_y);
  v.key("spacing_x", spec.spacing_x);
  v.at_least("row_length", spec.row_length, 1);
  v.key("row_shift_y", spec.row_shift_y);
  v.key("x_min", spec.x_min);
  v.key("x_max", spec.x_max);
  v.key("y_min", spec.y_min);
  v.key("y_max", spec.y_max);
  v.key("min_distance", spec.min_distance);
}

void visit_preset(auto& v, Preset& preset) {
  v.key("version", preset.version);
  v.section("phenotype", [&](auto& keys) { visit_phenotype(keys, preset.phenotype); });
  v.section("creation", [&](auto& keys) { visit_creation(keys, preset.creation); });
  v.section("assets", [&](auto& keys) { visit_assets(keys, preset.assets); });
  v.section("details", [&](auto& keys) { visit_details(keys, preset.details); });
  v.section("batch", [&](auto& keys) { visit_batch(keys, preset.batch); });
}

}  // namespace populace::people
