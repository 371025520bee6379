#pragma once

#include "core/field.hpp"

// The shorter ways of writing that all our formats take.
namespace populace {

/// A key with nothing after it, as when its entries are all commented out, counts as missing.
inline std::optional<Field> find_section(const Field& map, std::string_view name) {
  std::optional<Field> section = map.find(name);
  if (section && section->is(Node::Kind::null)) return std::nullopt;
  return section;
}

/// The items of a list, or else the value itself.
inline std::vector<Field> one_or_many(const Field& field) {
  return field.is(Node::Kind::list) ? field.items() : std::vector{field};
}

}  // namespace populace
