#pragma once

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

/// Whether `load_preset` takes this name for one of its own, and not for a file's.
bool is_builtin_preset(std::string_view name);

}  // namespace populace::people
