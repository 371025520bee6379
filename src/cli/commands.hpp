#pragma once

#include "cli/command.hpp"

// Each is defined in the file of its name.
namespace populace::cli {

Command assets_command();
Command check_command();
Command completion_command();
Command conditions_command();
Command imagine_command();
Command init_command();
Command inspect_command();
Command merge_command();
Command people_command();
Command report_command();
Command run_command();
Command studio_command();
Command verify_command();

}  // namespace populace::cli
