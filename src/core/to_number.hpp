#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace populace {

/// None unless the whole word is a decimal number that fits, whatever the locale.
template <typename Number>
std::optional<Number> to_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  if (error != std::errc() || end != word.end()) return std::nullopt;
  return value;
}

}  // namespace populace
