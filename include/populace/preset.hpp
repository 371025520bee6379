#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "populace/error.hpp"

// MPFB's randomization spec. Members bear the names of the file's keys, and each starts with the
// value that a file without its key means. docs/people.md describes them.
namespace populace {

enum class ValueDistribution { flat, bell, pyramid, peak };
enum class DiscreteAttribute { gender, age, race };
enum class BodyPart { eyebrows, eyelashes, eyes, hair, teeth, tongue };
enum class ClothesSlot {
  head,
  full_body,
  upper_body,
  lower_body,
  hands,
  feet,
  underwear,
  accessories
};
enum class EyesMode { none, low_poly, high_poly };
enum class BatchStrategy { grid, random };

/// As presets spell them.
std::string_view name_of(BodyPart part);
std::string_view name_of(ClothesSlot slot);

/// A value for each member of an enumeration.
template <typename Key, typename Value, std::size_t count>
struct Table {
  std::array<Value, count> values{};

  Value& operator[](Key key) { return values.at(static_cast<std::size_t>(key)); }
  const Value& operator[](Key key) const { return values.at(static_cast<std::size_t>(key)); }
};
template <typename Value>
using PerBodyPart = Table<BodyPart, Value, 6>;
template <typename Value>
using PerClothesSlot = Table<ClothesSlot, Value, 8>;

struct AttributeSpec {
  bool include = true;
  double neutral = 0.5;     ///< The centre, and the value when nothing is drawn. Not for race.
  double deviation = 0.15;  ///< The greatest distance from the centre. Not for race.
  /// For gender, age and race: the names that a discrete draw picks from. Unset allows all.
  std::optional<std::vector<std::string>> allowed;
};

struct PhenotypeSpec {
  ValueDistribution distribution = ValueDistribution::bell;
  bool discrete_gender = true;
  bool discrete_age = false;
  bool discrete_race = false;
  /// The age from which cup size and firmness are drawn. Setting it, as MPFB 2.0.17 does, also
  /// adds the age `middleage` and turns the next key on. Without it both cut-offs are 0.5.
  std::optional<double> breast_age_cutoff;
  /// The gender below which they are drawn; 0.6 when unset.
  std::optional<double> breast_gender_cutoff;
  AttributeSpec gender, age, muscle, weight, height, proportions, cupsize, firmness, race;
};

/// How MPFB builds the human in Blender. No draw depends on it.
struct CreationSpec {
  std::string scale_factor = "METER";
  bool detailed_helpers = true;
  bool extra_vertex_groups = true;
  bool mask_helpers = true;
  std::string rig = "NONE";
  bool auto_generate_rigify = true;
  std::string meta_rig_action = "hide";
  std::optional<bool> add_subdiv_modifier;
  std::optional<std::int64_t> subdiv_render_levels;
};

/// Each matches part of a name, in any letter case, and is off when empty.
struct NameFilter {
  std::string pack;     ///< One piece of the pack's name.
  std::string include;  ///< Keywords between commas, of which a name needs one.
  std::string exclude;  ///< Keywords between commas, of which a name may have none.
};

struct SkinSpec {
  bool enabled = false;
  NameFilter filter;
  bool match_gender = true;
  bool match_age = true;
  bool match_race = true;
  bool fallback = true;  ///< While nothing matches, give up age, then race, then gender.
  std::string skin_type = "MAKESKIN";
  bool material_instances = true;
};

struct BodyPartSpec {
  bool enabled = false;                    ///< Not for eyes.
  NameFilter filter;                       ///< Not for eyes.
  bool match_gender = false;               ///< Hair alone.
  bool fallback = true;                    ///< Hair alone: give up gender when nothing matches.
  bool randomize_alt_materials = false;    ///< Hair and eyes.
  EyesMode mode = EyesMode::none;          ///< Eyes alone.
  std::string material_type = "MAKESKIN";  ///< Eyes alone. PROCEDURAL_EYES draws no material.
};

struct ClothesSlotSpec {
  bool enabled = false;
  double chance = 100;  ///< In percent.
  std::string pack;
  /// A garment needs a keyword of `include_any` or of the wearer's gender. Where both are empty,
  /// the slot takes all of `pack`, and nothing if that is empty too.
  std::string include_any, include_female, include_male;
  std::string exclude;
};
using ClothesSpec = PerClothesSlot<ClothesSlotSpec>;

struct AssetsSpec {
  std::string asset_material_type = "MAKESKIN";
  SkinSpec skin;
  PerBodyPart<BodyPartSpec> bodyparts;
  ClothesSpec clothes;
};

struct DetailSectionSpec {
  std::int64_t min = 0;  ///< The least number of categories to pick.
  std::int64_t max = 0;  ///< The greatest; `min` where it is less.
  std::string include, exclude;
  double deviation = 0.5;  ///< A pick weighs from a quarter of this to all of it.
};

struct DetailsSpec {
  bool enabled = false;
  bool symmetry = true;  ///< Left and right share one draw.
  std::map<std::string, DetailSectionSpec> sections;
};

/// Lengths are in metres.
struct BatchSpec {
  std::int64_t count = 10;
  BatchStrategy strategy = BatchStrategy::grid;
  bool random_rotation = true;
  // The grid.
  double origin_x = 0, origin_y = 0;
  double spacing_x = 1;
  std::int64_t row_length = 10;
  double row_shift_y = 1;
  // The rectangle of random placement.
  double x_min = -5, x_max = 5, y_min = -5, y_max = 5;
  double min_distance = 0;
};

struct Preset {
  std::int64_t version = 7;
  PhenotypeSpec phenotype;
  CreationSpec creation;
  AssetsSpec assets;
  DetailsSpec details;
  BatchSpec batch;
  /// The JSON that this was loaded from, if any. Saving changes in it only what was edited above.
  std::string source;
};

/// MPFB's default preset, whole.
Preset get_default_phenotype_spec();
/// People from 18 to 74 years of age, in a wide range of heights and builds.
Preset get_adults_spec();

// The sections of MPFB's default preset.
SkinSpec get_default_skin_asset_spec();
BodyPartSpec get_default_bodypart_asset_spec(BodyPart part);
ClothesSlotSpec get_default_clothes_asset_spec(ClothesSlot slot);
DetailsSpec get_default_detail_spec(std::span<const std::string> section_names);
BatchSpec get_default_batch_spec();

/// In the order in which they are drawn.
std::span<const BodyPart> get_bodypart_types();
/// All but eyes and hair.
std::span<const BodyPart> get_plain_bodypart_types();
/// From head to feet, which is not the order in which they are drawn.
std::span<const ClothesSlot> get_clothes_slots();
/// The names that `allowed` may hold in a preset like `spec`.
std::vector<std::string> get_discrete_value_names(DiscreteAttribute attribute,
                                                  const PhenotypeSpec& spec = {});

/// The text of Python's `json.dumps(spec, indent=4, sort_keys=True)`.
std::string serialize_spec_to_json_string(const Preset& preset);
/// Throws RunError when the file cannot be written.
void serialize_spec_to_json_file(const Preset& preset, const std::filesystem::path& path);

// These throw InputError for broken JSON or a wrong type, and warn of what MPFB passes over.

/// `file` is the name that messages give the text.
Preset deserialize_spec_from_json_string(std::string_view json, Warnings& warnings,
                                         const std::string& file = "preset");
Preset deserialize_spec_from_json_file(const std::filesystem::path& path, Warnings& warnings);
/// The built-in preset `default` or `adults`, or else the file of that name in `folder`.
Preset load_preset(const std::string& name, Warnings& warnings,
                   const std::filesystem::path& folder = {});

}  // namespace populace
