#pragma once

#include <string>

#include "assets/makehuman_library.hpp"
#include "core/field.hpp"
#include "populace/preset.hpp"

// A preset as the panels of the People tab. The page holds its text, and changes it only here, one
// key at a time, so that whatever the panels do not show stays as it was.
namespace populace::studio {

/// Messages name the setting alone, since the user never sees the lines of this text.
Preset read_preset_text(const std::string& text, Warnings& warnings);

/// JSON: the preset's "text" as MPFB would save it, its "settings" and its "warnings".
std::string describe_preset(const std::string& text, const makehuman::Library& library);

/// The text with `value` at the keys `path`. A null removes a setting that may be left out.
std::string with_setting(const std::string& text, const Field& path, const Field& value,
                         const makehuman::Library& library);

/// The text with each setting of `panel` as it is in `defaults`.
std::string with_panel_reset(const std::string& text, const Field& panel, const Preset& defaults,
                             const makehuman::Library& library);

}  // namespace populace::studio
