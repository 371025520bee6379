#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assets/makehuman_library.hpp"
#include "core/field.hpp"
#include "populace/preset.hpp"

namespace populace::studio {

inline constexpr std::array<std::string_view, 7> panel_names = {
    "phenotype", "creation", "skin", "body_parts", "clothes", "details", "batch"};

/// One key of a preset, with what a control for it must know.
struct Setting {
  enum class Kind : std::uint8_t { flag, number, percent, whole, text, choice, choices };
  static constexpr std::array<std::string_view, 7> kind_names = {
      "flag", "number", "percent", "whole", "text", "choice", "choices"};

  std::vector<std::string> path;
  std::string_view panel;
  Kind kind = Kind::text;
  std::string value;  ///< JSON: what counts, also where the preset lacks the key.
  bool is_optional = false;
  bool is_idle = false;  ///< It belongs to the batch's other strategy.
  std::optional<Range> usual{};
  std::vector<std::string> choices{};  ///< For a text they are suggestions.
};

/// Every setting that the preset has or could have, in the library's order.
std::vector<Setting> list_settings(Preset preset, const makehuman::Library& library);

}  // namespace populace::studio
