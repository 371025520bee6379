#include "core/format_version.hpp"

#include <cmath>

#include <fmt/core.h>

namespace populace {

void check_version(const Field& root, unsigned newest) {
  const std::optional<Field> field = root.find("version");
  if (!field) return;
  const double version = field->number();
  if (version > newest) {
    field->fail(fmt::format(
        "version {} was made for a newer Populace; update the program, which reads version {}",
        field->shown(), newest));
  }
  if (version < 1 || version != std::floor(version)) field->fail_expecting(std::to_string(newest));
}

}  // namespace populace
