#include "conditions/prompt.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"

namespace populace::conditions {
namespace {

constexpr auto unfit_words = std::to_array<std::string_view>(
    {"adolescent", "baby",      "boy",       "child",      "children",  "girl",     "infant",
     "kid",        "preteen",   "schoolboy", "schoolgirl", "teen",      "teenage",  "teenaged",
     "teenager",   "toddler",   "underage",  "bottomless", "lingerie",  "naked",    "nude",
     "nudity",     "shirtless", "topless",   "unclothed",  "underwear", "undressed"});

bool is_unfit(std::string_view word) {
  if (word.ends_with('s') && is_unfit(word.substr(0, word.find_last_not_of('s') + 1))) return true;
  return std::ranges::find(unfit_words, word) != unfit_words.end();
}

}  // namespace

std::optional<std::string> person_prompt(const Phenotype& phenotype, const Condition& traits) {
  if (phenotype.is_minor()) return std::nullopt;
  std::string prompt = "a fully clothed adult";
  if (phenotype.gender < 0.4) prompt += " woman";
  if (phenotype.gender > 0.6) prompt += " man";
  return traits.empty() ? prompt : prompt + ", " + condition_to_prompt(traits);
}

std::optional<std::string> find_unfit_word(std::string_view text) {
  const std::string lower = ascii_lower(text);
  for (std::size_t start = 0; start < lower.size();) {
    const std::size_t end =
        std::min(lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz", start), lower.size());
    const std::string_view word = std::string_view(lower).substr(start, end - start);
    if (is_unfit(word)) return std::string(word);
    start = end + 1;
  }
  return std::nullopt;
}

void check_fit_for_people(const Rules& rules) {
  for (const Value& value : rules.values) {
    const std::optional<std::string> word = find_unfit_word(value.name);
    if (!word) continue;
    throw InputError(value.where,
                     fmt::format("axes: {} cannot be a person's trait, since prompts describe "
                                 "clothed adults; say it without the word {}",
                                 quote(value.name), quote(*word)));
  }
}

}  // namespace populace::conditions
