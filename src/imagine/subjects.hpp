#pragma once

#include <variant>
#include <vector>

#include "core/document.hpp"
#include "imagine/request.hpp"
#include "populace/preset.hpp"

namespace populace::imagine {

/// A condition for each seed.
struct Drawn {
  RuleSet rules = RuleSet::load("character");
  OnConflict on_conflict = OnConflict::repair;
};

/// The same text for every run.
struct Fixed {
  std::string text;
};

/// A person for each seed. The seeds of minors are skipped.
struct PresetPeople {
  Preset preset;
  Drawn traits{};
};

/// A run for each, in order.
struct ListedPeople {
  std::vector<Subject> adults;
};

using Source = std::variant<Drawn, Fixed, PresetPeople, ListedPeople>;

enum class Variety {
  none,     ///< Every run has the subject of the first seed.
  dynamic,  ///< Each run has that of the next seed.
  unique,   ///< The same, but seeds whose subject was already used are skipped.
};

/// How many seeds may be skipped in all, before the search is given up.
inline constexpr std::uint64_t most_skipped_seeds = 200'000;

/// A subject for each run. Throws InputError when there are too few.
std::vector<Subject> choose_subjects(const Source& source, Variety variety, std::uint64_t seed,
                                     std::uint64_t runs, Warnings& warnings);

Subject draw_condition(const Drawn& source, std::uint64_t seed);

/// Each is described afresh from body and traits, so that no edit of the file can put other words
/// in a prompt. Throws InputError, also when there is no adult.
ListedPeople read_adults(const Document& manifest, Warnings& warnings);

}  // namespace populace::imagine
