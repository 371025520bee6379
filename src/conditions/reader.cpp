#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "conditions/rules.hpp"
#include "core/format_version.hpp"
#include "core/shorthand.hpp"
#include "core/text.hpp"

namespace populace::conditions {
namespace {

constexpr double heaviest = 1e15;

Tie read_tie(const Field& field) {
  const Range unit{0, 1};
  const std::vector<double> ends = field.is(Node::Kind::list)
                                       ? field.numbers(2, unit)
                                       : std::vector<double>(2, field.number(unit));
  if (ends[0] > ends[1]) field.fail("the range runs backwards; write the lesser number first");
  if (field.key() == "age" && ends[0] < adult_age) {
    field.fail(fmt::format("{} is under 18 years, and traits describe adults; use {} or more",
                           ends[0], adult_age));
  }
  return {ends[0], ends[1], field.location()};
}

class Reader {
 public:
  Rules read(const Field& root) {
    check_version(root, 1);
    root.allow_keys(
        {"version", "axes", "mandatory", "optional", "max_optional", "exclusions", "ties"});
    static_cast<void>(root.get("version", "1"));
    rules_.file = root.location().file;
    const Field axes = root.get("axes", "{build: [lean, stocky]}");
    for (const Field& axis : axes.members()) read_axis(axis);
    if (rules_.axes.empty()) axes.fail("there is no axis; add one, as in 'build: [lean, stocky]'");
    read_policy(root);
    if (const auto exclusions = find_section(root, "exclusions")) {
      for (const Field& exclusion : exclusions->items()) read_exclusion(exclusion);
    }
    for (Value& value : rules_.values) std::ranges::sort(value.rivals);
    if (const auto ties = find_section(root, "ties")) {
      for (const Field& axis : ties->members()) read_ties(axis);
    }
    return std::move(rules_);
  }

 private:
  using Index = std::map<std::string, std::size_t>;

  /// `field` holds `name` as its key or as its value.
  static std::size_t look_up(const Index& index, std::string_view kind, const Field& field,
                             bool by_key) {
    const std::string& name = by_key ? field.key() : field.text();
    if (const auto found = index.find(name); found != index.end()) return found->second;
    std::vector<std::string_view> known;
    for (const auto& entry : index) known.push_back(entry.first);
    const auto message = fmt::format("unknown {} {}; {}", kind, quote(name), suggest(name, known));
    if (by_key) field.fail_at_key(message);
    field.fail(message);
  }

  void add_value(const Field& field, const std::string& name, double weight, Location where) {
    if (name.empty()) field.fail("a value needs a name");
    if (rules_.values.size() == most_values) {
      field.fail(fmt::format("a rule set may have {} values in all", with_commas(most_values)));
    }
    if (!values_.back().emplace(name, rules_.values.size()).second) {
      field.fail(fmt::format("{} is listed twice; give it a weight instead", quote(name)));
    }
    rules_.axes.back().values.push_back(rules_.values.size());
    rules_.values.push_back({name, rules_.axes.size() - 1, weight, std::move(where), {}, {}, {}});
  }

  void read_axis(const Field& field) {
    if (rules_.axes.size() == most_axes) {
      field.fail_at_key(fmt::format("a rule set may have {} axes", most_axes));
    }
    axes_[field.key()] = rules_.axes.size();
    values_.emplace_back();
    Axis& axis = rules_.axes.emplace_back(Axis{field.key(), field.key_location(), {}, {}, {}});
    if (field.is(Node::Kind::list)) {
      for (const Field& item : field.items()) add_value(item, item.text(), 1, item.location());
    } else if (field.is(Node::Kind::map)) {
      for (const Field& item : field.members()) {
        axis.weights.push_back(read_weight(item));
        add_value(item, item.key(), axis.weights.back(), item.key_location());
      }
    } else {
      field.fail_expecting("values, as in [lean, stocky] or {lean: 3, stocky: 1}");
    }
    if (axis.values.empty()) field.fail("the axis has no values; add some, or remove it");
    if (!axis.weights.empty() && std::ranges::max(axis.weights) == 0) {
      field.fail("every weight is 0; make one of them greater");
    }
  }

  static double read_weight(const Field& item) {
    if (!item.is(Node::Kind::null)) {
      const double weight = item.number({0, heaviest});
      if (weight > 0 && weight < 1 / heaviest) item.fail_expecting("0, or at least 1e-15");
      return weight;
    }
    // In a YAML {map}, "a:1" is one key, and "a: 0,5" ends with a key named 5.
    if (item.key().find(':') != std::string::npos) item.fail_at_key("put a space after the colon");
    if (item.key().find_first_not_of("0123456789") == std::string::npos) {
      item.fail_at_key("give this value a weight; write numbers with a decimal point, not a comma");
    }
    return 1;
  }

  void read_policy(const Field& root) {
    std::vector<bool> listed(rules_.axes.size());
    const auto read_list = [&](std::string_view key, std::vector<std::size_t>& axes) {
      const auto field = find_section(root, key);
      for (const Field& item : field ? one_or_many(*field) : std::vector<Field>()) {
        axes.push_back(look_up(axes_, "axis", item, false));
        if (listed[axes.back()]) item.fail(quote(item.text()) + " is listed already; remove one");
        listed[axes.back()] = true;
      }
    };
    read_list("mandatory", rules_.mandatory);
    read_list("optional", rules_.optional);
    for (std::size_t axis = 0; axis < listed.size(); ++axis) {
      if (listed[axis]) continue;
      throw InputError(rules_.axes[axis].where,
                       fmt::format("axes: {} is never drawn; list it in 'mandatory' or 'optional'",
                                   quote(rules_.axes[axis].name)));
    }
    for (std::size_t turn = 0; turn < rules_.mandatory.size(); ++turn) {
      rules_.axes[rules_.mandatory[turn]].turn = turn;
    }
    rules_.max_optional = rules_.optional.size();
    if (const auto most = root.find("max_optional")) {
      rules_.max_optional = std::min<std::size_t>(most->whole(0, 1'000'000), rules_.max_optional);
    }
  }

  /// The values in a member such as "health: [sickly, weary]".
  [[nodiscard]] std::vector<std::size_t> read_values(const Field& member) const {
    const Index& known = values_[look_up(axes_, "axis", member, true)];
    std::vector<std::size_t> values;
    for (const Field& item : one_or_many(member)) {
      values.push_back(look_up(known, "value", item, false));
    }
    if (values.empty()) member.fail_expecting("one value or more");
    return values;
  }

  void read_exclusion(const Field& field) {
    field.allow_keys({"when", "bar"});
    const Field when = field.get("when", "{wealth: decadent}");
    if (when.members().size() != 1) when.fail("name one axis here, and write a rule for each");
    const Field trigger = when.members().front();
    const std::vector<std::size_t> causes = read_values(trigger);
    const Field bar = field.get("bar", "{physique: frail}");
    if (bar.members().empty()) bar.fail("this bars nothing; name an axis and its values");
    for (const Field& member : bar.members()) {
      if (member.key() == trigger.key()) {
        member.fail_at_key("an axis holds one value, so it cannot bar itself; name another axis");
      }
      for (const std::size_t barred : read_values(member)) {
        for (const std::size_t cause : causes) add_bar(field, cause, barred);
      }
    }
  }

  void add_bar(const Field& field, std::size_t when, std::size_t barred) {
    if (++bars_given_ > most_bars) {
      field.fail(fmt::format("the rules may bar {} pairs of values", with_commas(most_bars)));
    }
    // Once a pair has been parted, a later rule about it has nothing left to do.
    if (!pairs_.insert(std::minmax(when, barred)).second) return;
    rules_.values[barred].barred_by.push_back(rules_.bars.size());
    rules_.values[barred].rivals.push_back(when);
    rules_.values[when].rivals.push_back(barred);
    rules_.bars.push_back({when, barred});
  }

  void read_ties(const Field& axis) {
    std::vector<std::string_view> names;
    names.reserve(tied_attributes.size());
    for (const TiedAttribute& attribute : tied_attributes) names.push_back(attribute.name);
    const Index& known = values_[look_up(axes_, "axis", axis, true)];
    for (const Field& trait : axis.members()) {
      Value& value = rules_.values[look_up(known, "value", trait, true)];
      trait.allow_keys(names);
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (const auto range = trait.find(names[i])) value.ties[i] = read_tie(*range);
      }
    }
  }

  Rules rules_;
  Index axes_;
  std::vector<Index> values_;  ///< By axis.
  std::set<std::pair<std::size_t, std::size_t>> pairs_;
  std::size_t bars_given_ = 0;
};

}  // namespace

Rules read_rules(const Document& document) { return Reader().read(Field(document)); }

}  // namespace populace::conditions
