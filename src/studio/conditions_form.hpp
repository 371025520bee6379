#pragma once

#include <filesystem>

#include "core/field.hpp"
#include "imagine/plan.hpp"

// The Conditions tab's form, as the page sends it: see page/conditions/form.ts.
namespace populace::studio {

inline constexpr std::string_view gallery_folder = "gallery";

/// The form's "rules". Throws InputError.
imagine::Drawn read_rules(const Field& form);

/// `sampling` gives what the page cannot choose: the dialect and the model. Throws InputError.
imagine::Settings read_settings(const Field& form, const imagine::Sampling& sampling);

/// In `gallery_folder`. Settings share one only if they differ in nothing but the number of runs.
std::filesystem::path folder_for(const imagine::Settings& settings);

}  // namespace populace::studio
