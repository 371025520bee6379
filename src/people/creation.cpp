#include "people/creation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "people/names.hpp"

namespace populace::people {
namespace {

void note_makehuman_keys(const Preset& preset, std::vector<std::string>& notes) {
  const auto note_type = [&](std::string_view key, const std::string& type) {
    if (type == "GAMEENGINE" || type == "MAKESKIN") return;
    notes.push_back(fmt::format("{} {} becomes the asset's own textures", key, quote(type)));
  };
  const AssetsSpec& assets = preset.assets;
  note_type("assets.skin.skin_type", assets.skin.skin_type);
  note_type("assets.eyes.material_type", assets.bodyparts[BodyPart::eyes].material_type);
  note_type("assets.asset_material_type", assets.asset_material_type);
  const CreationSpec& creation = preset.creation;
  if (!creation.mask_helpers) {
    notes.emplace_back("creation.mask_helpers is false, but helpers are left out");
  }
  if (creation.add_subdiv_modifier.value_or(false) &&
      creation.subdiv_render_levels.value_or(1) > 0) {
    notes.emplace_back("creation.add_subdiv_modifier becomes smooth shading");
  }
}

}  // namespace

double units_per_metre(const CreationSpec& creation) {
  if (creation.scale_factor == unit_names[1]) return 10;
  return creation.scale_factor == unit_names[2] ? 100 : 1;
}

void warn_of_creation(const Preset& preset, const std::string& name, CreationUse use,
                      Warnings& warnings) {
  std::vector<std::string> notes;
  const std::string& unit = preset.creation.scale_factor;
  if (std::ranges::count(unit_names, unit) == 0) {
    notes.push_back(fmt::format("creation.scale_factor {} is unknown and counts as METER ({})",
                                quote(unit), suggest(unit, unit_names)));
  } else if (use.is_scene && unit != unit_names[0]) {
    notes.push_back(fmt::format("creation.scale_factor {} is not used, since a scene is in metres",
                                quote(unit)));
  }
  if (use.is_makehuman) note_makehuman_keys(preset, notes);
  if (notes.empty()) return;
  std::string warning = fmt::format("{}: {}", printable(name), fmt::join(notes, "; "));
  if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
}

}  // namespace populace::people
