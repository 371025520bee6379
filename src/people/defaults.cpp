#include "people/names.hpp"
#include "populace/preset.hpp"

namespace populace {
namespace {

using enum BodyPart;
using enum ClothesSlot;

constexpr std::array all_parts{eyebrows, eyelashes, eyes, hair, teeth, tongue};
constexpr std::array plain_parts{eyebrows, eyelashes, teeth, tongue};
constexpr std::array all_slots{head,  full_body, upper_body, lower_body,
                               hands, feet,      underwear,  accessories};

struct SlotDefault {
  bool enabled;
  double chance;
  const char *any, *female, *male;
};

constexpr PerClothesSlot<SlotDefault> slot_defaults{{{
    {false, 20, "hat,cap,helmet,beanie,beret,hood,turban", "", ""},
    {true, 25, "suit,uniform,overall,jumpsuit,robe,armor,armour,kimono,tunic", "dress,gown", ""},
    {true, 100, "shirt,sweater,hoodie,jacket,vest,pullover,cardigan,coat,top", "blouse", ""},
    {true, 100, "pants,jeans,shorts,trousers,slacks,leggings", "skirt", ""},
    {false, 10, "glove,mitten", "", ""},
    {true, 100, "shoe,boot,sandal,sneaker,trainer,sock,slipper,loafer", "heel", ""},
    {false, 100, "underwear,swimsuit", "bra,panties,bikini,lingerie", "boxers,briefs,trunks"},
    {false, 20, "glasses,necklace,bracelet,earring,watch,scarf,belt,backpack,bag", "", ""},
}}};

}  // namespace

std::string_view name_of(BodyPart part) {
  return people::bodypart_names.at(static_cast<std::size_t>(part));
}

std::string_view name_of(ClothesSlot slot) {
  return people::slot_names.at(static_cast<std::size_t>(slot));
}

std::span<const BodyPart> get_bodypart_types() { return all_parts; }
std::span<const BodyPart> get_plain_bodypart_types() { return plain_parts; }
std::span<const ClothesSlot> get_clothes_slots() { return all_slots; }

std::vector<std::string> get_discrete_value_names(DiscreteAttribute attribute,
                                                  const PhenotypeSpec& spec) {
  using namespace people;
  if (attribute == DiscreteAttribute::gender) return {gender_names.begin(), gender_names.end()};
  if (attribute == DiscreteAttribute::race) return {race_names.begin(), race_names.end()};
  std::vector<std::string> ages(age_names.begin(), age_names.end());
  if (!spec.breast_age_cutoff) std::erase(ages, "middleage");
  return ages;
}

SkinSpec get_default_skin_asset_spec() {
  SkinSpec spec;
  spec.enabled = true;
  spec.filter.exclude = "special_suit";
  return spec;
}

BodyPartSpec get_default_bodypart_asset_spec(BodyPart part) {
  BodyPartSpec spec;
  if (part == eyes) {
    spec.mode = EyesMode::low_poly;
    spec.randomize_alt_materials = true;
  } else {
    spec.enabled = true;
  }
  return spec;
}

ClothesSlotSpec get_default_clothes_asset_spec(ClothesSlot slot) {
  const SlotDefault& given = slot_defaults[slot];
  return {given.enabled, given.chance, "", given.any, given.female, given.male, ""};
}

DetailsSpec get_default_detail_spec(std::span<const std::string> section_names) {
  DetailsSpec spec;
  spec.enabled = true;
  for (const std::string& name : section_names) {
    spec.sections[name].max = name == "breast" || name == "genitals" ? 0 : 3;
  }
  return spec;
}

BatchSpec get_default_batch_spec() { return {}; }

Preset get_default_phenotype_spec() {
  Preset preset;
  preset.phenotype.gender.allowed = get_discrete_value_names(DiscreteAttribute::gender);
  preset.phenotype.age.allowed = get_discrete_value_names(DiscreteAttribute::age);
  preset.phenotype.race.allowed = get_discrete_value_names(DiscreteAttribute::race);
  preset.creation.rig = "default";
  preset.assets.skin = get_default_skin_asset_spec();
  for (const BodyPart part : all_parts) {
    preset.assets.bodyparts[part] = get_default_bodypart_asset_spec(part);
  }
  for (const ClothesSlot slot : all_slots) {
    preset.assets.clothes[slot] = get_default_clothes_asset_spec(slot);
  }
  preset.details = get_default_detail_spec(std::vector<std::string>{
      "arms", "breast", "buttocks", "cheek",    "chin",   "ears",    "eyebrows",
      "eyes", "feet",   "forehead", "genitals", "hands",  "head",    "hip",
      "legs", "mouth",  "neck",     "nose",     "pelvis", "stomach", "torso"});
  return preset;
}

Preset get_adults_spec() {
  Preset preset = get_default_phenotype_spec();
  preset.creation.rig = "game_engine";
  PhenotypeSpec& spec = preset.phenotype;
  spec.distribution = ValueDistribution::pyramid;
  spec.discrete_race = true;  // Mixed weights would give nearly everyone the same skin.
  spec.age = {true, 0.62, 0.26, {{"young", "old"}}};
  spec.muscle.deviation = 0.35;
  spec.weight.deviation = 0.45;
  spec.height.deviation = 0.2;  // The ends of this slider are far beyond real heights.
  spec.proportions.deviation = 0.35;
  preset.assets.skin.filter.exclude = "special_suit,toon";
  preset.assets.clothes[full_body].exclude = "swimsuit";
  preset.assets.clothes[full_body].chance = 70;  // MakeHuman's own pack has suits alone.
  preset.details.sections["pelvis"].exclude = "bulge";
  preset.details.sections["stomach"].exclude = "pregnant";
  return preset;
}

}  // namespace populace
