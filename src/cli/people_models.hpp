#pragma once

#include <vector>

#include "cli/command.hpp"
#include "populace/people_export.hpp"

// The options with which `people` writes 3D files.
namespace populace::cli {

/// Those that mean nothing for records.
std::vector<Option> model_options();

/// Loads the preset, the catalogue and the rule set, and prints their warnings.
PeopleExportOptions read_people_export(const Arguments& arguments);

}  // namespace populace::cli
