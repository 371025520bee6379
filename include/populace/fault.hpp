#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace populace {

/// A rule that a run breaks. docs/verify.md lists the rules.
struct Fault {
  std::optional<std::uint64_t> frame;  ///< None for a file of the whole run.
  std::string rule;                    ///< Such as "spacing" or "books".
  std::vector<std::uint64_t> ids;      ///< Of the placements concerned, if any.
  std::string message;                 ///< What was measured, against what is allowed.
};

}  // namespace populace
