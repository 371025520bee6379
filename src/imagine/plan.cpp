#include "imagine/plan.hpp"

#include <random>

#include <fmt/core.h>

#include "core/text.hpp"
#include "imagine/prompt.hpp"

namespace populace::imagine {
namespace {

std::uint64_t count_images(const Settings& settings) {
  const std::uint64_t runs = settings.runs, batch_size = settings.batch_size;
  if (runs == 0 || batch_size == 0 || runs > most_images / batch_size) {
    throw InputError(fmt::format("{} of {} each: ask for 1 to {} images in all",
                                 counted(runs, "run"), counted(batch_size, "image"),
                                 with_commas(most_images)));
  }
  const std::uint64_t count = runs * batch_size;
  if (settings.seed > largest_seed - (count - 1)) {
    throw InputError(fmt::format(
        "the seed {} is too large: servers take none above {}, so for {} start at {} or less",
        settings.seed, largest_seed, counted(count, "image"), largest_seed - (count - 1)));
  }
  return count;
}

void check_prompt(const Settings& settings) {
  const bool is_of_people = std::holds_alternative<PresetPeople>(settings.source) ||
                            std::holds_alternative<ListedPeople>(settings.source);
  if (is_of_people) check_prompt_for_people(settings.prompt);
  const auto* fixed = std::get_if<Fixed>(&settings.source);
  const bool needs_place =
      is_of_people || settings.variety != Variety::none || (fixed && !is_blank(fixed->text));
  if (!needs_place || has_placeholder(settings.prompt)) return;
  throw InputError(fmt::format(
      "the prompt {} has no {{condition}}, so the condition would go unused; write it as in "
      "'{{condition}}, goblin in a tavern'",
      quote(settings.prompt)));
}

void warn_of_servers(const Settings& settings, Plan& plan) {
  const auto warn_if = [&](bool holds, const char* message) {
    if (holds) plan.warnings.emplace_back(message);
  };
  const bool is_webui = settings.sampling.api == Api::webui;
  warn_if(plan.requests.back().seed > INT32_MAX,
          "some servers cannot take seeds above 2147483647, or keep only their lower bits");
  warn_if(is_webui && settings.sampling.steps > 100,
          "stable-diffusion.cpp makes no more than 100 steps, whatever it is asked for");
  warn_if(!is_webui && plan.requests.front().prompt.find('|') != std::string::npos,
          "LocalAI takes what follows a | in the prompt as the negative prompt");
  warn_if(!has_placeholder(settings.prompt) && settings.prompt.find('{') != std::string::npos,
          "the prompt is sent as it is; only {condition}, spelt just so, is filled in");
}

}  // namespace

Plan make_plan(const Settings& settings) {
  const std::uint64_t count = count_images(settings);
  check_prompt(settings);
  Plan plan{settings.sampling};
  const std::vector<Subject> subjects =
      has_placeholder(settings.prompt)
          ? choose_subjects(settings.source, settings.variety, settings.seed, settings.runs,
                            plan.warnings)
          : std::vector<Subject>(settings.runs);
  plan.requests.reserve(count);
  for (std::uint64_t run = 0; run < settings.runs; ++run) {
    const std::string prompt = fill_prompt(settings.prompt, subjects[run].text);
    for (std::uint64_t index = 0; index < settings.batch_size; ++index) {
      const std::uint64_t seed = settings.seed + run * settings.batch_size + index;
      plan.requests.push_back({run, index, seed, prompt, subjects[run]});
    }
  }
  warn_of_servers(settings, plan);
  return plan;
}

std::uint64_t choose_seed() { return std::random_device()() % 1'000'000'000; }

}  // namespace populace::imagine
