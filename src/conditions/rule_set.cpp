#include <algorithm>

#include <fmt/core.h>

#include "conditions/rules.hpp"
#include "core/named_files.hpp"
#include "core/text.hpp"

namespace populace {
namespace embedded {
std::string_view character_rules();
std::string_view character_ties();
std::string_view worker_rules();
std::string_view worker_ties();
}  // namespace embedded

namespace {

constexpr std::array<std::string_view, 4> builtins{"character", "character-tied", "worker",
                                                   "worker-tied"};

std::string builtin_text(std::string_view name) {
  const bool worker = name.starts_with("worker");
  std::string text(worker ? embedded::worker_rules() : embedded::character_rules());
  if (name.ends_with("-tied"))
    text += worker ? embedded::worker_ties() : embedded::character_ties();
  return text;
}

}  // namespace

std::span<const std::string_view> RuleSet::builtin_names() { return builtins; }

RuleSet RuleSet::load(const std::string& name, const std::filesystem::path& folder) {
  if (std::ranges::find(builtins, name) != builtins.end()) return parse(builtin_text(name), name);
  const std::filesystem::path path = folder / name;
  require_existing(path, builtins);
  return parse(read_file(path, largest_document), path.string());
}

RuleSet RuleSet::parse(std::string_view text, const std::string& file) {
  Data rules = conditions::read_rules(parse_document(text, file, syntax_of(file)));
  rules.text = text;
  conditions::check_repairable(rules);
  conditions::check_ties(rules);
  return RuleSet(std::make_shared<const Data>(std::move(rules)));
}

const std::string& RuleSet::text() const { return data_->text; }

namespace conditions {

Trait trait_of(const Rules& rules, std::size_t value) {
  return {rules.axes[rules.values[value].axis].name, rules.values[value].name};
}

std::string shown(const Rules& rules, std::size_t value) {
  const Trait trait = trait_of(rules, value);
  return fmt::format("{} {}", printable(trait.axis), quote(trait.value));
}

}  // namespace conditions
}  // namespace populace
