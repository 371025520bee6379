#include "populace/person.hpp"

#include "conditions/prompt.hpp"
#include "conditions/ties.hpp"
#include "people/details.hpp"
#include "people/picks.hpp"

namespace populace {
namespace {

/// Draws one kind of body part, and then its material.
class PartDrawer {
 public:
  PartDrawer(BodyPart part, const BodyPartSpec& spec, std::span<const Candidate> candidates)
      : part_(part), first_(candidates.data()) {
    bool draws_material = spec.randomize_alt_materials;
    if (part == BodyPart::eyes) {
      draws_material = draws_material && spec.material_type != "PROCEDURAL_EYES";
      const char* name = spec.mode == EyesMode::low_poly ? "low-poly" : "high-poly";
      const auto found = std::ranges::find(candidates, name, &Candidate::name);
      if (spec.mode != EyesMode::none && found != candidates.end()) eyes_ = &*found;
    } else {
      picker_ = people::BodyPartPicker(spec, candidates);
    }
    if (!draws_material) return;
    for (const Candidate& one : candidates)
      materials_.emplace_back(one.default_material, one.materials);
  }

  void draw(const people::Labels& labels, PythonRandom& random, Person& person) const {
    const Candidate* pick = part_ == BodyPart::eyes ? eyes_ : picker_.pick(labels, random);
    person.bodyparts[part_] = pick;
    if (pick != nullptr && !materials_.empty()) {
      person.materials[part_] = materials_[pick - first_].pick(random);
    }
  }

 private:
  BodyPart part_;
  const Candidate* first_;
  const Candidate* eyes_ = nullptr;
  people::BodyPartPicker picker_;
  std::vector<people::MaterialPicker> materials_;  ///< By candidate. Empty when none is drawn.
};

/// Traits have a generator of their own. With the person's seed it would repeat the person's first
/// draws, and a physique would always come with the same muscle.
Seed traits_seed(const Seed& seed) {
  return Seed::parse(seed.text().substr(0, Seed::most_digits - 1) + "1").value_or(seed);
}

}  // namespace

struct PersonSampler::Prepared {
  explicit Prepared(PersonOptions given) : options(std::move(given)) {
    if (options.conditions) conditions::check_fit_for_people(options.conditions->data());
    for (const BodyPart part : get_bodypart_types()) {
      parts.emplace_back(part, preset.assets.bodyparts[part], options.catalog.bodyparts[part]);
    }
  }

  void draw_with_traits(const conditions::Rules& rules, PythonRandom& random,
                        Person& person) const {
    PythonRandom own(traits_seed(person.seed));
    const std::vector<std::size_t> values =
        conditions::draw_values(rules, own, options.on_conflict);
    person.phenotype = phenotype.draw(random, conditions::draw_tied(rules, values, own));
    const Condition& traits = person.traits.emplace(
        person.phenotype.is_minor() ? Condition() : conditions::condition_of(rules, values));
    person.prompt = conditions::person_prompt(person.phenotype, traits);
  }

  PersonOptions options;
  const Preset& preset = options.preset;
  people::PhenotypeSampler phenotype{preset.phenotype};
  people::DetailPicker details{preset.details, options.detail_sections};
  people::SkinPicker skins{preset.assets.skin, options.catalog.skins};
  std::vector<PartDrawer> parts;
  people::ClothesPicker clothes{preset.assets.clothes, options.catalog.clothes};
};

PersonSampler::PersonSampler(PersonOptions options)
    : prepared_(std::make_shared<const Prepared>(std::move(options))) {}

Person PersonSampler::draw(const Seed& seed) const {
  PythonRandom random(seed);
  return draw(seed, random);
}

Person PersonSampler::draw(const Seed& seed, PythonRandom& random) const {
  const Prepared& ready = *prepared_;
  Person person;
  person.seed = seed;
  person.catalog = {prepared_, &ready.options.catalog};
  if (ready.options.conditions) {
    ready.draw_with_traits(ready.options.conditions->data(), random, person);
  } else {
    person.phenotype = ready.phenotype.draw(random);
  }
  person.description = describe_macro_info_dict(person.phenotype, seed, ready.preset.phenotype);
  person.details = ready.details.pick(random);
  const people::Labels labels = people::labels_of(person.phenotype);
  person.skin = ready.skins.pick(labels, random);
  for (const PartDrawer& part : ready.parts) part.draw(labels, random, person);
  person.clothes = ready.clothes.pick(labels, random);
  return person;
}

}  // namespace populace
