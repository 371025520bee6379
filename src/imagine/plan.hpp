#pragma once

#include <vector>

#include "imagine/request.hpp"
#include "imagine/subjects.hpp"

namespace populace::imagine {

inline constexpr std::uint64_t most_images = 100'000;

struct Settings {
  std::string prompt;  ///< Each {condition} in it is filled in.
  Source source = Drawn();
  Variety variety = Variety::none;
  std::uint64_t seed = 0;
  std::uint64_t runs = 1;
  std::uint64_t batch_size = 1;
  Sampling sampling{};
};

struct Plan {
  Sampling sampling;
  std::vector<Request> requests{};  ///< Run by run. Never empty.
  Warnings warnings{};
};

/// Image i of run r gets the seed `seed + r * batch_size + i`. Pure, and more runs only add
/// requests at the end. Throws InputError.
Plan make_plan(const Settings& settings);

/// A seed by chance, low enough that no plan from it exceeds 31 bits.
std::uint64_t choose_seed();

}  // namespace populace::imagine
