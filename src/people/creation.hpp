#pragma once

#include <array>
#include <string>

#include "populace/preset.hpp"

// What a preset's `creation` section and material types mean outside Blender. The rig is the
// concern of `bodies`.
namespace populace::people {

/// The units in a metre, by `scale_factor`: 1, 10 or 100. An unknown value counts as METER.
double units_per_metre(const CreationSpec& creation);

struct CreationUse {
  bool is_makehuman = false;  ///< Otherwise only the scale has a meaning.
  bool is_scene = false;      ///< A scene is in metres.
};

/// Adds at most one warning, which names the preset, each key that is not followed to the letter
/// and what is done in its place.
void warn_of_creation(const Preset& preset, const std::string& name, CreationUse use,
                      Warnings& warnings);

/// The names that `load_preset` takes for its own. The first is the default of pools and exports.
inline constexpr std::array<std::string_view, 2> builtin_presets = {"adults", "default"};

}  // namespace populace::people
