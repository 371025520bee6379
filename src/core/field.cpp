#include "core/field.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/to_number.hpp"

namespace populace {
namespace {

std::string describe_range(Range range) {
  const Range all;
  std::string text = "a number";
  if (range.min > all.min) {
    text += fmt::format(" {} {}", range.excludes_min ? "above" : "of at least", range.min);
    if (range.max < all.max) text += " and";
  } else if (range.max < all.max) {
    text += " of";
  }
  return range.max < all.max ? fmt::format("{} at most {}", text, range.max) : text;
}

/// Whether a list is written as [0,5, 1,25] is: with a space after some commas between its numbers,
/// and none after others.
bool has_decimal_commas(const Node& list) {
  bool is_joined = false, is_spaced = false;
  for (std::size_t i = 1; i < list.children.size(); ++i) {
    const Node &left = list.children[i - 1], &right = list.children[i];
    if (left.kind != Node::Kind::number || right.kind != Node::Kind::number) return false;
    (right.position.column == left.position.column + left.text.size() + 1 ? is_joined : is_spaced) =
        true;
  }
  return list.kind == Node::Kind::list && is_joined && is_spaced;
}

/// The likely fix for text that was meant as a number.
std::string number_hint(const Node& node) {
  if (node.kind != Node::Kind::text) return {};
  const auto is_finite = [](const std::string& text) {
    return std::isfinite(to_number<double>(text).value_or(NAN));
  };
  if (is_finite(node.text)) return "; remove the quotes";
  std::string pointed = node.text;
  std::ranges::replace(pointed, ',', '.');
  if (is_finite(pointed)) return "; write numbers with a decimal point and no commas";
  return "; write plain digits, without a unit";
}

}  // namespace

Location Field::location() const {
  return {document_->file, node_->position.line, node_->position.column};
}

Location Field::key_location() const {
  return {document_->file, node_->key_position.line, node_->key_position.column};
}

std::string Field::shown() const {
  switch (node_->kind) {
    case Node::Kind::null:
      return "nothing";
    case Node::Kind::list:
      return fmt::format("a list of {}", node_->children.size());
    case Node::Kind::map:
      return "a map";
    case Node::Kind::text:
      return quote(node_->text);
    default:
      return node_->text.substr(0, 40);
  }
}

std::string Field::with_path(const std::string& message) const {
  return path_.empty() ? message : path_ + ": " + message;
}

std::string Field::describe(const std::string& message) const {
  return location().prefix(with_path(message));
}

void Field::fail(const std::string& message) const {
  throw InputError(location(), with_path(message));
}

void Field::fail_at_key(const std::string& message) const {
  throw InputError(key_location(), with_path(message));
}

void Field::fail_expecting(const std::string& what) const {
  fail(fmt::format("expected {}, found {}{}", what, shown(),
                   has_decimal_commas(*node_) ? "; write numbers with a decimal point" : ""));
}

bool Field::boolean() const {
  if (!is(Node::Kind::boolean)) fail_expecting("true or false");
  return ascii_lower(node_->text) == "true";
}

double Field::number(Range range) const {
  if (is(Node::Kind::number)) {
    const double value = to_number<double>(node_->text).value_or(NAN);
    if (value <= range.max && (range.excludes_min ? value > range.min : value >= range.min)) {
      return value;
    }
  }
  fail(fmt::format("expected {}, found {}{}", describe_range(range), shown(), number_hint(*node_)));
}

std::uint64_t Field::whole(std::uint64_t min, std::uint64_t max) const {
  if (is(Node::Kind::number)) {
    std::optional<std::uint64_t> value = to_number<std::uint64_t>(node_->text);
    const double real = to_number<double>(node_->text).value_or(-1);
    if (!value && real >= 0 && real < 0x1p53 && real == std::floor(real)) {
      value = static_cast<std::uint64_t>(real);
    }
    if (value && *value >= min && *value <= max) return *value;
  }
  fail(fmt::format("expected a whole number from {} to {}, found {}{}", min, max, shown(),
                   number_hint(*node_)));
}

const std::string& Field::text() const {
  if (is(Node::Kind::null) || is(Node::Kind::list) || is(Node::Kind::map)) fail_expecting("text");
  return node_->text;
}

std::size_t Field::choice(std::span<const std::string_view> names) const {
  const auto found = std::ranges::find(names, node_->text);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  const bool is_word = !node_->text.empty() && !is(Node::Kind::null);
  fail(fmt::format("{} {}; {}", is_word ? "unknown value" : "expected a word, found", shown(),
                   suggest(node_->text, names)));
}

std::vector<Field> Field::items() const {
  if (!is(Node::Kind::list)) fail_expecting("a list, such as [a, b]");
  std::vector<Field> result;
  result.reserve(node_->children.size());
  for (const Node& child : node_->children) {
    result.push_back({*document_, child, fmt::format("{}[{}]", path_, result.size())});
  }
  return result;
}

std::vector<double> Field::numbers(std::size_t count, Range range) const {
  if (!is(Node::Kind::list) || node_->children.size() != count) {
    fail_expecting(fmt::format("a list of {} numbers", count));
  }
  std::vector<double> result;
  for (const Field& item : items()) result.push_back(item.number(range));
  return result;
}

const std::vector<Node>& Field::map() const {
  if (!is(Node::Kind::map)) fail_expecting("a map, such as {key: value}");
  return node_->children;
}

Field Field::member(const Node& child) const {
  const std::string name = printable(child.key.substr(0, 80));
  return {*document_, child, path_.empty() ? name : path_ + "." + name};
}

std::vector<Field> Field::members() const {
  std::vector<Field> result;
  for (const Node& child : map()) result.push_back(member(child));
  return result;
}

void Field::allow_keys(std::span<const std::string_view> known) const {
  for (const Node& child : map()) {
    if (std::ranges::find(known, child.key) != known.end()) continue;
    std::string fix = suggest(child.key, known);
    // In a YAML {map}, "a:1" is one key, and "a: 0,5" ends with a key named 5.
    if (child.kind == Node::Kind::null && child.key.find(':') != std::string::npos) {
      fix = "put a space after the colon";
    } else if (child.kind == Node::Kind::null && to_number<std::uint64_t>(child.key)) {
      fix = "write numbers with a decimal point and no commas";
    }
    throw InputError(member(child).key_location(),
                     with_path(fmt::format("unknown key {}; {}", quote(child.key), fix)));
  }
}

std::optional<Field> Field::find(std::string_view name) const {
  const auto found = std::ranges::find(map(), name, &Node::key);
  if (found == map().end()) return std::nullopt;
  return member(*found);
}

Field Field::get(std::string_view name, std::string_view example) const {
  if (std::optional<Field> found = find(name)) return *found;
  if (example.empty()) fail(fmt::format("the key '{}' is missing; add it", name));
  fail(fmt::format("the key '{0}' is missing; add it, as in '{0}: {1}'", name, example));
}

}  // namespace populace
