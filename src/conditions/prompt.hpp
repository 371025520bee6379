#pragma once

#include "conditions/rules.hpp"

namespace populace::conditions {

/// Such as "a fully clothed adult woman, wiry, poor". Empty for a minor.
std::optional<std::string> person_prompt(const Phenotype& phenotype, const Condition& traits);

/// The first word of `text`, in lower case, that speaks of a minor or of undress.
std::optional<std::string> find_unfit_word(std::string_view text);

/// Throws InputError for a value whose words would make a prompt describe a minor or an undressed
/// person.
void check_fit_for_people(const Rules& rules);

}  // namespace populace::conditions
