#pragma once

#include <string>
#include <string_view>

// A letter and its accent may be one character or two, and macOS stores names the second way.
// Text that is not UTF-8 comes back with its other bytes as they were.
namespace populace {

/// With each accent joined to its letter (NFC).
std::string composed(std::string_view text);

/// The same for all texts that differ only in letter case, or in how their accents are encoded.
std::string folded(std::string_view text);

}  // namespace populace
