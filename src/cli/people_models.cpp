#include "cli/people_models.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/drawing.hpp"
#include "core/text.hpp"

namespace populace::cli {
namespace {

WearRule read_item(const std::string& name) {
  const auto* found = std::ranges::find(wear_names, name);
  if (found == wear_names.end()) {
    throw InputError(
        fmt::format("--wear: unknown item {}; {}", quote(name), suggest(name, wear_names)));
  }
  return {static_cast<WearKind>(found - wear_names.begin())};
}

}  // namespace

std::vector<Option> model_options() {
  constexpr auto repeated = Option::Use::repeated;
  return {{"--format", "glb|usd", "Of the models in a folder; glb when left out"},
          {"--body", "makehuman|mannequin", "By default makehuman, unless there is no library"},
          {"--rig", "NAME", "A rig of the library, or none, in place of the preset's"},
          {"--proxy", "NAME", "A proxy mesh of the library, in place of the skin"},
          {"--pose", "POSE",
           "A pose's name or pattern, or a BVH clip; rest when left out. Each person draws one of "
           "those given",
           repeated},
          {"--animate", "", "Keep each person's clip as an animation"},
          {"--wear",
           "LIST",
           "hard_hat, safety_vest or both, with a comma between",
           repeated,
           {wear_names.begin(), wear_names.end()}},
          threads_option()};
}

PeopleExportOptions read_people_export(const Arguments& arguments) {
  const auto text = [&](std::string_view option) { return arguments.text(option).value_or(""); };
  PeopleExportOptions options;
  Warnings warnings;
  options.path = text("--output");
  options.format = text("--format");
  if (arguments.has("--preset")) options.preset = load_preset(text("--preset"), warnings);
  options.count = arguments.whole("--count", 0, largest_count);
  options.batch = arguments.has("--batch");
  if (arguments.has("--catalog")) options.catalog = load_catalog(text("--catalog"), warnings);
  if (arguments.has("--conditions")) options.conditions = RuleSet::load(text("--conditions"));
  options.on_conflict = on_conflict_of(arguments);
  options.assets = read_asset_folders(arguments);
  options.body = text("--body");
  options.rig = text("--rig");
  options.proxy = text("--proxy");
  options.poses = arguments.all("--pose");
  options.animate = arguments.has("--animate");
  for (const std::string& list : arguments.all("--wear")) {
    std::ranges::transform(split_list(list), std::back_inserter(options.wear), read_item);
  }
  options.threads = read_threads(arguments);
  print_warnings(warnings);
  options.seed = seed_of(arguments);
  return options;
}

}  // namespace populace::cli
