#include "imagine/subjects.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include <fmt/core.h>

#include "conditions/prompt.hpp"
#include "core/field.hpp"
#include "core/format_version.hpp"
#include "core/text.hpp"
#include "imagine/prompt.hpp"
#include "populace/person.hpp"

namespace populace::imagine {
namespace {

/// None for a minor.
using Draw = std::function<std::optional<Subject>(std::uint64_t seed)>;

/// The same traits in another order are the same condition.
std::vector<std::string> identity_of(const Subject& subject) {
  std::vector<std::string> words = split_list(subject.text);
  std::ranges::sort(words);
  return words;
}

void warn_of_minors(std::uint64_t count, Warnings& warnings) {
  if (count == 0) return;
  warnings.push_back(fmt::format("left out {} {} under 18: no prompt is made from a minor",
                                 with_commas(count), count == 1 ? "person" : "people"));
}

std::vector<Subject> search_seeds(const Draw& draw, Variety variety, std::uint64_t seed,
                                  std::uint64_t runs, Warnings& warnings) {
  const std::uint64_t wanted = variety == Variety::none ? 1 : runs;
  std::vector<Subject> subjects;
  std::set<std::vector<std::string>> used;
  std::uint64_t minors = 0, repeats = 0;
  while (subjects.size() < wanted && minors + repeats <= most_skipped_seeds) {
    std::optional<Subject> subject = draw(seed++);
    if (subject) check_length(subject->text);
    if (!subject) {
      ++minors;
    } else if (variety == Variety::unique && !used.insert(identity_of(*subject)).second) {
      ++repeats;
    } else {
      subjects.push_back(std::move(*subject));
    }
  }
  if (subjects.size() < wanted && repeats == 0) {
    throw InputError(
        "the preset gives too few adults, and no prompt is made from a minor; the preset 'adults' "
        "has adults alone");
  }
  if (subjects.size() < wanted) {
    throw InputError(fmt::format(
        "found only {} for {}, after skipping {}; ask for fewer runs, or use a larger rule set",
        counted(subjects.size(), "different condition"), counted(runs, "run"),
        counted(most_skipped_seeds, "seed")));
  }
  warn_of_minors(minors, warnings);
  subjects.resize(runs, Subject(subjects.front()));
  return subjects;
}

Draw draw_people(const PresetPeople& source) {
  const PersonSampler sampler(
      {source.preset, {}, {}, source.traits.rules, source.traits.on_conflict});
  return [sampler](std::uint64_t seed) -> std::optional<Subject> {
    const Person person = sampler.draw(seed);
    if (!person.prompt) return std::nullopt;
    return Subject{.text = *person.prompt, .traits = *person.traits, .person_seed = seed};
  };
}

Condition read_traits(const Field& person) {
  Condition traits;
  const std::optional<Field> listed = person.find("traits");
  for (const Field& trait : listed ? listed->members() : std::vector<Field>()) {
    if (const auto word = conditions::find_unfit_word(trait.text())) {
      trait.fail("prompts describe clothed adults, so no trait can hold the word " + quote(*word));
    }
    traits.push_back({trait.key(), trait.text()});
  }
  return traits;
}

}  // namespace

Subject draw_condition(const Drawn& source, std::uint64_t seed) {
  PythonRandom random(seed);
  const Condition traits = generate_condition(source.rules, random, source.on_conflict);
  return {.text = condition_to_prompt(traits), .traits = traits, .condition_seed = seed};
}

std::vector<Subject> choose_subjects(const Source& source, Variety variety, std::uint64_t seed,
                                     std::uint64_t runs, Warnings& warnings) {
  if (const auto* fixed = std::get_if<Fixed>(&source)) {
    check_length(fixed->text);
    return std::vector<Subject>(runs, {fixed->text});
  }
  if (const auto* listed = std::get_if<ListedPeople>(&source)) {
    if (runs > listed->adults.size()) {
      throw InputError(fmt::format("the manifest has only {} for {}; ask for fewer runs",
                                   counted(listed->adults.size(), "adult"), counted(runs, "run")));
    }
    return {listed->adults.begin(), listed->adults.begin() + static_cast<std::ptrdiff_t>(runs)};
  }
  const auto* people = std::get_if<PresetPeople>(&source);
  const Draw draw = people ? draw_people(*people) : [&](std::uint64_t next) {
    return draw_condition(std::get<Drawn>(source), next);
  };
  return search_seeds(draw, variety, seed, runs, warnings);
}

ListedPeople read_adults(const Document& manifest, Warnings& warnings) {
  const Field root(manifest);
  const auto format = root.is(Node::Kind::map) ? root.find("format") : std::nullopt;
  if (!format || format->node().text != "populace.manifest") {
    root.fail("this is not a manifest; name a file in the folder manifests of a run");
  }
  check_version(root, 1);

  ListedPeople people;
  std::uint64_t minors = 0;
  for (const Field& placement : root.get("placements").items()) {
    const std::optional<Field> person = placement.find("person");
    if (!person) continue;
    const Field macro = person->get("macro");
    Phenotype body;
    body.gender = macro.get("gender").number({0, 1});
    body.age = macro.get("age").number({0, 1});
    const Condition traits = read_traits(*person);
    if (const auto text = conditions::person_prompt(body, traits)) {
      people.adults.push_back({.text = *text,
                               .traits = traits,
                               .person_seed = person->get("seed").whole(0, UINT64_MAX),
                               .placement = placement.get("id").whole(1, UINT64_MAX)});
    } else {
      ++minors;
    }
  }
  if (people.adults.empty()) {
    throw InputError({manifest.file},
                     minors == 0 ? "there is no person in this frame to make a prompt from"
                                 : "all its people are under 18: no prompt is made from a minor");
  }
  warn_of_minors(minors, warnings);
  return people;
}

}  // namespace populace::imagine
