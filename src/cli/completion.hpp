#pragma once

#include <span>

#include "cli/command.hpp"

namespace populace::cli {

/// What the shells' scripts put before the words that have been typed.
inline constexpr std::string_view completion_request = "__complete";

/// Prints what the last of `typed` may become, a line each, with its help after a tab. Where it
/// prints nothing, the shell offers files.
void print_completions(const std::vector<Command>& commands, std::span<const char* const> typed);

}  // namespace populace::cli
