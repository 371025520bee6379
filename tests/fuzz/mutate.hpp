#pragma once

#include <string>
#include <string_view>

#include "core/random.hpp"

namespace populace::fuzz {

/// One to three changes. Most keep a text's syntax, and so get past its parser to what uses the
/// values, which changes of single bytes seldom do.
std::string mutate(std::string input, Random random);

/// Mends the checksums of a PNG file's chunks, at which nearly every change would be refused.
/// Other files stay as they are.
std::string with_png_checksums(std::string_view input);

}  // namespace populace::fuzz
