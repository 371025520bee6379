#include "scene/numbers.hpp"

#include <numbers>

#include <fmt/core.h>

#include "core/elementary.hpp"
#include "core/to_number.hpp"
#include "scene/values.hpp"
#include "scene/words.hpp"

namespace populace::scene {
namespace {

using Kind = Distribution::Kind;

/// Below this share, drawing again until a value fits would take too long.
constexpr double least_kept_share = 0.01;
constexpr Range sigmas{0, 10};

struct Allowed {
  Range range;
  bool is_whole = false;

  [[nodiscard]] double read(const Field& field) const {
    return is_whole ? static_cast<double>(field.whole(0, largest_count)) : field.number(range);
  }
};

std::vector<Field> fixed_list(const Field& field, std::size_t count, std::string_view shape) {
  if (!field.is(Node::Kind::list) || field.node().children.size() != count) {
    field.fail_expecting(fmt::format("a list of {} numbers, {}", count, shape));
  }
  return field.items();
}

Distribution read_uniform(const Field& field, const Allowed& allowed) {
  for (const Field& end : fixed_list(field, 2, "[low, high]")) static_cast<void>(allowed.read(end));
  return read_interval(field, allowed.range);
}

/// Of an uncut bell's draws, the share that is below `value`.
double share_below(const Distribution& bell, double value) {
  const double distance =
      bell.kind == Kind::normal ? value - bell.center : portable::log(value / bell.center);
  return std::erfc(-distance / bell.deviation / std::numbers::sqrt2) / 2;
}

void cut_off(const Field& field, Range range, Distribution& bell) {
  double least = -infinity;
  double most = infinity;
  read_optional(field, "min", least, range);
  read_optional(field, "max", most, range);
  if (least > most) field.fail(fmt::format("min ({}) is above max ({}); swap them", least, most));
  const bool varied = bell.varies();
  bell.min = std::max(bell.min, least);
  bell.max = std::min(bell.max, most);
  if (bell.min > bell.max ||
      (varied && share_below(bell, bell.max) - share_below(bell, bell.min) < least_kept_share)) {
    field.fail("'min' and 'max' leave less than 1% of the draws; widen them, or use 'uniform'");
  }
}

Distribution read_bell(const Field& field, Kind kind, Range range) {
  const bool is_normal = kind == Kind::normal;
  const std::string_view center_key = is_normal ? "mean" : "median";
  const std::string_view width_key = is_normal ? "deviation" : "sigma";
  const auto make = [&](const Field& center, const Field& width) {
    const double middle =
        center.number(is_normal || range.min > 0 ? range : Range::above(0, range.max));
    return is_normal ? Distribution::normal(middle, width.number({0, range.max - range.min}))
                     : Distribution::log_normal(middle, width.number(sigmas));
  };
  if (!field.is(Node::Kind::map)) {
    const auto pair =
        fixed_list(field, 2, fmt::format("or a map, {{{}, {}}}", center_key, width_key));
    return make(pair[0], pair[1]);
  }
  field.allow_keys({center_key, width_key, "min", "max"});
  const Field center = field.get(center_key, "1");
  Distribution bell = make(center, field.get(width_key, "0.1"));
  cut_off(field, range, bell);
  return bell;
}

Distribution read_triangular(const Field& field, Range range) {
  fixed_list(field, 3, "[min, mode, max]");
  const Vec3 corners = read_vec3(field, range);
  if (corners.x > corners.y || corners.y > corners.z) {
    field.fail(fmt::format("{}, {}, {} do not ascend; write [min, mode, max]", corners.x, corners.y,
                           corners.z));
  }
  return Distribution::triangular(corners.x, corners.y, corners.z);
}

Distribution read_choice(const Field& field, const Allowed& allowed) {
  const bool is_map = field.is(Node::Kind::map);
  if (is_map) field.allow_keys({"values", "weights"});
  const std::vector<Field> items =
      read_list(is_map ? field.get("values", "[0, 90]") : field, 1, most_choices, "values");
  const std::optional<Field> stated = is_map ? field.find("weights") : std::nullopt;
  std::vector<Field> weight_items;
  if (stated) weight_items = fixed_list(*stated, items.size(), "one for each value");

  std::vector<double> values;
  std::vector<double> chances;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const double value = allowed.read(items[i]);
    const double weight = stated ? read_weight(weight_items[i]) : 1;
    if (weight == 0) continue;
    values.push_back(value);
    chances.push_back(weight);
  }
  if (values.empty()) field.get("weights").fail("every weight is 0; raise one");
  return Distribution::choice(std::move(values), std::move(chances));
}

Distribution read_form(const Field& form, const Allowed& allowed) {
  const std::string& name = form.key();
  if (name == "constant") return Distribution::constant(allowed.read(form));
  if (name == "uniform") return read_uniform(form, allowed);
  if (name == "normal") return read_bell(form, Kind::normal, allowed.range);
  if (name == "triangular") return read_triangular(form, allowed.range);
  if (name == "poisson") return Distribution::poisson(form.number({0, allowed.range.max}));
  if (name == "choice") return read_choice(form, allowed);
  return read_bell(form, Kind::log_normal, allowed.range);
}

/// Fails at a range that is written as in prose: "3-5", "3..5" or "3 to 5".
void refuse_written_range(const Field& field) {
  if (!field.is(Node::Kind::text)) return;
  std::string text = field.node().text;
  std::erase(text, ' ');
  for (const std::string_view between : {"..", "to", ":", "\u2013", "-"}) {
    const std::size_t at = text.find(between, 1);
    if (at == std::string::npos) continue;
    const std::string low = text.substr(0, at);
    const std::string high = text.substr(at + between.size());
    if (!to_number<double>(low) || !to_number<double>(high)) continue;
    field.fail(
        fmt::format("{} is not a number; for any value between two, write {{uniform: [{}, {}]}}",
                    field.shown(), low, high));
  }
}

Distribution read_varying(const Field& field, const Allowed& allowed) {
  refuse_written_range(field);
  if (field.is(Node::Kind::list)) field.fail_expecting("a number or {uniform: [low, high]}");
  if (!field.is(Node::Kind::map)) return Distribution::constant(allowed.read(field));
  for (const std::string_view key : {"min", "max"}) {
    refuse_key(field, key,
               "'min' and 'max' go inside a bell, as in {normal: {mean: 1, deviation: 0.2, min: "
               "0.5}}; for any value between two, write {uniform: [low, high]}");
  }
  field.allow_keys(words::number_forms);
  Distribution number = read_form(one_of(field, words::number_forms), allowed);
  if (number.varies()) return number;
  return Distribution::constant(allowed.is_whole ? static_cast<double>(to_count(number.min))
                                                 : number.min);
}

void require_within(const Field& field, const Distribution& number, Range range) {
  const bool is_low = number.min < range.min;
  if (!is_low && number.max <= range.max) return;
  const bool is_bell = number.kind == Kind::normal || number.kind == Kind::log_normal;
  field.fail(fmt::format("a draw could be {:.4g}, but this must be at {} {}; {}",
                         is_low ? number.min : number.max, is_low ? "least" : "most",
                         is_low ? range.min : range.max,
                         is_bell ? fmt::format("add '{}' beside '{}'", is_low ? "min" : "max",
                                               number.kind == Kind::normal ? "deviation" : "sigma")
                                 : "use 'normal' with 'min' and 'max', or 'choice'"));
}

}  // namespace

Distribution read_distribution(const Field& field, Range range) {
  Distribution number = read_varying(field, {range});
  require_within(field, number, range);
  return number;
}

Distribution read_clamped(const Field& field, Range range) { return read_varying(field, {range}); }

Distribution read_count(const Field& field) {
  constexpr auto most = static_cast<double>(largest_count);
  Distribution count = read_varying(field, {{0, most}, true});
  require_within(field, count, {-infinity, most});
  return count;
}

}  // namespace populace::scene
