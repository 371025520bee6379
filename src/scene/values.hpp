#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/field.hpp"
#include "core/shorthand.hpp"
#include "scene/description.hpp"
#include "scene/limits.hpp"

// The small values that every section of a scene is made of.
namespace populace::scene {

Origin origin_of(const Field& field);

/// Text that is not blank, within `longest_text`.
const std::string& read_text(const Field& field);
/// With backslashes turned into slashes.
std::string read_path(const Field& field);

Vec2 read_vec2(const Field& field, Range range = coordinates);
Vec3 read_vec3(const Field& field, Range range = coordinates);
/// [x, y, z], or [x, y] at a height of 0.
Vec3 read_point(const Field& field);
/// [x, y], or one number for both.
Vec2 read_pair(const Field& field, Range range);

/// [low, high], in that order.
Distribution read_interval(const Field& field, Range range);
/// {min, max}, with an area in plan. It may have no height.
Bounds read_bounds(const Field& field);
/// The same, with a height.
Bounds read_solid_box(const Field& field);

/// "#rrggbb" or [r, g, b], as sRGB from 0 to 1.
std::array<double, 3> read_color(const Field& field);

double read_weight(const Field& field);
/// The `levels` of `map`, ascending. Empty without the key.
std::vector<double> read_levels(const Field& map);

/// The items of a list of limited length. `things` is what a message calls them.
std::vector<Field> read_list(const Field& field, std::size_t fewest, std::size_t most,
                             std::string_view things);
std::vector<Pattern> read_patterns(const Field& field);

/// The member of `map` whose key is one of `keys`. Fails unless there is exactly one.
Field one_of(const Field& map, std::span<const std::string_view> keys);
inline Field one_of(const Field& map, std::initializer_list<std::string_view> keys) {
  return one_of(map, std::span(keys.begin(), keys.size()));
}

/// Fails at `key`, if `map` has it.
void refuse_key(const Field& map, std::string_view key, const std::string& message);

// Each of these leaves `target` at its default when the key is missing.
void read_optional(const Field& map, std::string_view key, double& target, Range range);
void read_optional(const Field& map, std::string_view key, bool& target);
/// A whole number from 1 to `most`.
void read_optional(const Field& map, std::string_view key, std::uint32_t& target,
                   std::uint32_t most);
template <typename Choice>
void read_optional(const Field& map, std::string_view key, Choice& target,
                   std::span<const std::string_view> words) {
  if (const auto field = map.find(key)) target = static_cast<Choice>(field->choice(words));
}

}  // namespace populace::scene
