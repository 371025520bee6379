#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "populace/conditions.hpp"
#include "populace/people.hpp"
#include "populace/wear.hpp"

namespace populace {

/// All that was drawn for one seed.
struct Person {
  Seed seed;
  std::string description;
  Phenotype phenotype;
  std::vector<Detail> details;

  /// Keeps alive what the picks below point to. A pick is null where there is none.
  std::shared_ptr<const Catalog> catalog;
  const Candidate* skin = nullptr;
  PerBodyPart<const Candidate*> bodyparts;
  /// Empty unless the preset has the part's material drawn.
  PerBodyPart<std::string> materials;
  std::vector<ClothesPick> clothes;

  /// Set when a rule set was given. A minor's is empty.
  std::optional<Condition> traits;
  /// Describes a clothed adult. Unset for a minor, and without a rule set.
  std::optional<std::string> prompt;
};

/// A person in a frame. All of this together gives the figure.
struct PlacedPerson {
  Person person;
  std::uint64_t seed = 0;  ///< The same as `person.seed`.
  std::string pose;        ///< The name of a built-in pose, a library's pose or a clip.
  /// On a seat: its height above the ground, in metres. A sitter without one has a stool.
  std::optional<double> seat_height;
  double stature = 0;  ///< Standing height, in metres.
  std::vector<WornItem> wear{};
  std::optional<double> moment{};  ///< For a clip: in seconds from its first frame.
  bool plain_clothes = true;       ///< Whether the figure wears any that were not drawn.
};

struct PersonOptions {
  Preset preset = get_adults_spec();
  Catalog catalog;
  /// Details are drawn before the assets, so a seed picks MPFB's assets only with these.
  DetailSections detail_sections;
  std::optional<RuleSet> conditions;
  OnConflict on_conflict = OnConflict::repair;
};

/// Draws whole people, with the filtering and sorting done once. Immutable, cheap to copy and safe
/// to share between threads.
class PersonSampler {
 public:
  /// Throws InputError for a rule set with a value that describes a minor or an undressed person.
  explicit PersonSampler(PersonOptions options);

  [[nodiscard]] Person draw(const Seed& seed) const;
  /// The same, where the caller has made `random` from `seed` and not yet used it.
  [[nodiscard]] Person draw(const Seed& seed, PythonRandom& random) const;

 private:
  struct Prepared;

  std::shared_ptr<const Prepared> prepared_;
};

}  // namespace populace
