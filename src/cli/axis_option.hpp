#pragma once

#include <fmt/core.h>

#include "cli/command.hpp"
#include "core/text.hpp"
#include "scene/axes.hpp"

namespace populace::cli {

inline Option axis_option(const std::string& name, const std::string& help) {
  return {name, "AXIS", help, Option::Use::optional, {"x", "y", "z", "-x", "-y", "-z"}};
}

inline std::optional<Vec3> read_axis(const Arguments& arguments, std::string_view option) {
  const std::optional<std::string> text = arguments.text(option);
  if (!text) return std::nullopt;
  if (const auto axis = scene::parse_axis(*text)) return axis;
  throw InputError(
      fmt::format("{}: expected an axis: x, y, z, -x, -y or -z, found {}", option, quote(*text)));
}

}  // namespace populace::cli
