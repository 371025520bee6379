#pragma once

#include <string>
#include <string_view>

#include "core/document.hpp"

namespace populace::imagine {

/// What a reply says went wrong, in any of the servers' shapes. Empty where it says nothing.
std::string error_words(const Node& reply);

/// A server's text on one short line, with no control characters, and with `key` blotted out.
std::string fit_to_print(std::string_view text, std::string_view key);

}  // namespace populace::imagine
