#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "populace/preset.hpp"
#include "populace/python_random.hpp"

// MPFB's random humans, step by step and under its names. The drawing functions are pure: they
// use nothing but their arguments. To draw many whole people, use PersonSampler of person.hpp.
namespace populace {

/// The shares of MakeHuman's three ancestries. They sum to 1.
struct RaceWeights {
  double asian = 1.0 / 3;
  double caucasian = 1.0 / 3;
  double african = 1.0 / 3;

  bool operator==(const RaceWeights&) const = default;
};

/// The age from which a person is an adult: 18 years.
inline constexpr double adult_age = 0.355;

/// A body in MakeHuman's terms, which MPFB calls a macro info dict. Each number runs from 0 to 1.
struct Phenotype {
  double gender = 0.5;  ///< 0 is female and 1 is male.
  double age = 0.5;     ///< 0 is 1 year, 0.1875 is 11, 0.5 is 25 and 1 is 90.
  double muscle = 0.5;
  double weight = 0.5;
  double height = 0.5;       ///< 0.5 is average for the age and gender.
  double proportions = 0.5;  ///< 0 is uncommon and 1 is idealised.
  double cupsize = 0.5;
  double firmness = 0.5;
  RaceWeights race;

  [[nodiscard]] bool is_minor() const { return age < adult_age; }
  bool operator==(const Phenotype&) const = default;
};

/// An asset that may be picked.
struct Candidate {
  std::string name;
  std::string path;
  std::string pack;                    ///< Empty for none.
  std::string default_material;        ///< For eyes and hair.
  std::vector<std::string> materials;  ///< Their alternatives.
};

/// All that may be picked, in any order.
struct Catalog {
  std::vector<Candidate> skins;
  PerBodyPart<std::vector<Candidate>> bodyparts;
  std::vector<Candidate> clothes;
};

/// One slider of MakeHuman's `target.json`.
struct DetailCategory {
  std::string name;
  bool has_left_and_right = false;
  /// Targets by keys such as "negative-left" and "positive-unsided". Empty for a one-way slider.
  std::map<std::string, std::string> opposites;
};
using DetailSections = std::map<std::string, std::vector<DetailCategory>>;

/// A shape target and its weight.
struct Detail {
  std::string target;
  double value = 0;
};

enum class ClothesWarning {
  none,
  empty_pool,                ///< The slot's chance came up, but no garment fits it.
  full_body_empty_fallback,  ///< The same for the full body, so separates were drawn.
};

struct ClothesPick {
  ClothesSlot slot = ClothesSlot::full_body;
  const Candidate* pick = nullptr;
  ClothesWarning warning = ClothesWarning::none;
};

/// Where one person of a batch stands, on the floor.
struct BatchPlacement {
  double x = 0;
  double y = 0;
  double rotation_z = 0;  ///< In radians.
  bool overlap = false;   ///< No place at the least distance from the others was found.
};

/// A value within `max_deviation` of `neutral`, and from 0 to 1. Draws nothing unless the
/// deviation is above 0.
double sample_value(ValueDistribution distribution, double neutral, double max_deviation,
                    PythonRandom& random);

Phenotype randomize_macro_info_dict(const Preset& preset, PythonRandom& random);

/// Such as "Generated with seed 123: A young (0.6) caucasian (0.0/0.0/1.0) female (0.1)".
/// `spec` says whether `middleage` is among the ages.
std::string describe_macro_info_dict(const Phenotype& phenotype, const Seed& seed,
                                     const PhenotypeSpec& spec = {});

/// "female" below 0.5, or "male".
std::string_view skin_gender_label(const Phenotype& phenotype);
/// "baby", "child", "young", "middleage" or "old".
std::string_view skin_age_label(const Phenotype& phenotype);
/// The race whose weight is above 0.5, if any.
std::optional<std::string_view> skin_race_label(const Phenotype& phenotype);

// A pick points into `candidates`, and is null where the section is off or nothing matches.

const Candidate* pick_random_skin(const Preset& preset, const Phenotype& phenotype,
                                  std::span<const Candidate> candidates, PythonRandom& random);
/// For hair and the plain body parts.
const Candidate* pick_random_bodypart(const BodyPartSpec& spec, const Phenotype& phenotype,
                                      std::span<const Candidate> candidates, PythonRandom& random);
/// An entry for each enabled slot, in the order drawn.
std::vector<ClothesPick> pick_random_clothes(const ClothesSpec& spec, const Phenotype& phenotype,
                                             std::span<const Candidate> candidates,
                                             PythonRandom& random);

/// Draws nothing when there is no alternative besides the default.
std::string pick_random_alternative_material(const std::string& default_name,
                                             std::span<const std::string> alternatives,
                                             PythonRandom& random);

std::vector<Detail> pick_random_details(const DetailsSpec& spec, const DetailSections& sections,
                                        PythonRandom& random);

/// A person's seed depends on the base seed and the person's index alone.
std::vector<std::int64_t> derive_character_seeds(const Seed& base_seed, std::size_t count);
/// For MPFB's results, pass a new generator of the base seed.
std::vector<BatchPlacement> compute_batch_placements(const BatchSpec& spec, std::size_t count,
                                                     PythonRandom& random);

/// Reads a catalogue in JSON or YAML. Throws InputError.
Catalog load_catalog(const std::filesystem::path& path, Warnings& warnings);
/// Reads a `target.json`, less its section `measure`. Throws InputError.
DetailSections load_detail_sections(const std::filesystem::path& path);

}  // namespace populace
