#include "scene/values.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "core/text.hpp"
#include "scene/words.hpp"

namespace populace::scene {

Origin origin_of(const Field& field) { return {field.location(), field.path()}; }

const std::string& read_text(const Field& field) {
  const std::string& text = field.text();
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
    field.fail_expecting("text that is not blank");
  }
  if (text.size() > longest_text) {
    field.fail(fmt::format("{} is longer than {} bytes; shorten it", field.shown(),
                           with_commas(longest_text)));
  }
  return text;
}

std::string read_path(const Field& field) {
  std::string path = read_text(field);
  if (std::ranges::any_of(path, [](unsigned char byte) { return byte < 0x20; })) {
    field.fail(field.shown() +
               " holds a control character, as a backslash in double quotes makes; write the "
               "path with slashes");
  }
  std::ranges::replace(path, '\\', '/');
  return path;
}

Vec2 read_vec2(const Field& field, Range range) {
  const std::vector<double> numbers = field.numbers(2, range);
  return {numbers[0], numbers[1]};
}

Vec3 read_vec3(const Field& field, Range range) {
  const std::vector<double> numbers = field.numbers(3, range);
  return {numbers[0], numbers[1], numbers[2]};
}

Vec3 read_point(const Field& field) {
  const std::size_t count = field.is(Node::Kind::list) ? field.node().children.size() : 0;
  if (count != 2 && count != 3) field.fail_expecting("a point, [x, y, z] or [x, y]");
  return count == 2 ? Vec3(read_vec2(field), 0) : read_vec3(field);
}

Vec2 read_pair(const Field& field, Range range) {
  return field.is(Node::Kind::list) ? read_vec2(field, range) : Vec2(field.number(range));
}

Distribution read_interval(const Field& field, Range range) {
  if (!field.is(Node::Kind::list) || field.node().children.size() != 2) {
    field.fail_expecting("a list of 2 numbers, [low, high]");
  }
  const Vec2 ends = read_vec2(field, range);
  if (ends.x > ends.y) {
    field.fail(fmt::format("{} is above {}; put the lower number first", ends.x, ends.y));
  }
  return {ends.x, ends.y};
}

Bounds read_bounds(const Field& field) {
  if (!field.is(Node::Kind::map)) field.fail_expecting("{min: [x, y, z], max: [x, y, z]}");
  field.allow_keys({"min", "max"});
  const Bounds box{read_vec3(field.get("min", "[0, 0, 0]")),
                   read_vec3(field.get("max", "[10, 10, 3]"))};
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view name = words::axes[axis];
    if (box.min[axis] > box.max[axis]) {
      field.fail(fmt::format("along {}, min ({}) is above max ({}); swap them", name, box.min[axis],
                             box.max[axis]));
    }
    if (axis < 2 && box.size()[axis] < shortest / 2) {
      field.fail(fmt::format("along {}, min ({}) and max ({}) leave no area; move them apart", name,
                             box.min[axis], box.max[axis]));
    }
  }
  return box;
}

Bounds read_solid_box(const Field& field) {
  const Bounds box = read_bounds(field);
  if (box.size().z < shortest / 2) {
    field.fail(fmt::format("along z, min ({}) and max ({}) leave no thickness; lower min",
                           box.min.z, box.max.z));
  }
  return box;
}

std::array<double, 3> read_color(const Field& field) {
  if (field.is(Node::Kind::list)) return to_array(read_vec3(field, {0, 1}));
  const std::string_view text = field.node().text;
  unsigned bits = 0;
  if (text.size() != 7 || text[0] != '#' ||
      std::from_chars(text.begin() + 1, text.end(), bits, 16).ptr != text.end()) {
    field.fail_expecting("\"#rrggbb\" in quotes, or [r, g, b] from 0 to 1");
  }
  return {(bits >> 16U) / 255.0, ((bits >> 8U) & 255U) / 255.0, (bits & 255U) / 255.0};
}

double read_weight(const Field& field) {
  // Smaller weights could round to nothing when they are drawn.
  return field.number(weights) == 0 ? 0 : field.number({1e-15, weights.max});
}

std::vector<double> read_levels(const Field& map) {
  std::vector<double> levels;
  const auto list = map.find("levels");
  if (!list) return levels;
  for (const Field& item : read_list(*list, 1, most_levels, "heights")) {
    levels.push_back(item.number(coordinates));
  }
  std::ranges::sort(levels);
  if (const auto twice = std::ranges::adjacent_find(levels); twice != levels.end()) {
    list->fail(fmt::format("{} is listed twice; remove one", *twice));
  }
  return levels;
}

std::vector<Field> read_list(const Field& field, std::size_t fewest, std::size_t most,
                             std::string_view things) {
  const std::size_t count = field.node().children.size();
  if (!field.is(Node::Kind::list) || count < fewest || count > most) {
    field.fail_expecting(fmt::format("a list of {} to {} {}", fewest, with_commas(most), things));
  }
  return field.items();
}

std::vector<Pattern> read_patterns(const Field& field) {
  std::vector<Pattern> patterns;
  for (const Field& item : one_or_many(field))
    patterns.push_back({read_text(item), origin_of(item)});
  return patterns;
}

Field one_of(const Field& map, std::span<const std::string_view> keys) {
  std::optional<Field> chosen;
  for (const Field& member : map.members()) {
    if (std::ranges::find(keys, member.key()) == keys.end()) continue;
    if (chosen) {
      member.fail_at_key(
          fmt::format("'{}' cannot go with '{}'; keep one of them", member.key(), chosen->key()));
    }
    chosen = member;
  }
  if (chosen) return *chosen;
  std::string list;
  for (const std::string_view key : keys)
    list += fmt::format("{}{}", list.empty() ? "" : ", ", key);
  map.fail("a key is missing; add one of: " + list);
}

void refuse_key(const Field& map, std::string_view key, const std::string& message) {
  if (const auto field = map.find(key)) field->fail_at_key(message);
}

void read_optional(const Field& map, std::string_view key, double& target, Range range) {
  if (const auto field = map.find(key)) target = field->number(range);
}

void read_optional(const Field& map, std::string_view key, std::uint32_t& target,
                   std::uint32_t most) {
  if (const auto field = map.find(key)) target = static_cast<std::uint32_t>(field->whole(1, most));
}

void read_optional(const Field& map, std::string_view key, bool& target) {
  if (const auto field = map.find(key)) target = field->boolean();
}

}  // namespace populace::scene
