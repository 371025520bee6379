#include <algorithm>

#include <fmt/core.h>

#include "assets/makehuman_library.hpp"
#include "cli/commands.hpp"
#include "cli/drawing.hpp"
#include "cli/people_models.hpp"
#include "cli/progress_bar.hpp"
#include "conditions/record.hpp"
#include "core/json_writer.hpp"
#include "core/text.hpp"
#include "frame/people_export.hpp"
#include "people/batch.hpp"

namespace populace::cli {
namespace {

/// Whether -o is for 3D files rather than for JSON. Throws InputError where it is for neither.
bool writes_models(const Arguments& arguments) {
  if (!arguments.has("--output")) return false;
  const std::filesystem::path path = arguments.text("--output").value_or("");
  if (is_people_export_path(path)) return true;
  const std::string extension = ascii_lower(path.extension().string());
  if (extension == ".json" || extension == ".jsonl") return false;
  throw InputError(fmt::format(
      "--output: cannot write {}; end the name in .glb or .usda for a model, in / for a folder "
      "with a model of each person, or in .json or .jsonl for their records",
      quote(path.string())));
}

bool is_on(const BodyPartSpec& part) { return part.enabled || part.mode != EyesMode::none; }

void load_assets(const Arguments& arguments, PersonOptions& settings, Warnings& warnings) {
  const makehuman::Library library(
      makehuman::choose_folders(read_asset_folders(arguments), warnings));
  warnings.insert(warnings.end(), library.warnings().begin(), library.warnings().end());
  const auto catalog = arguments.text("--catalog");
  if (catalog) settings.catalog = load_catalog(*catalog, warnings);
  makehuman::supply(settings, library, catalog.has_value(), warnings);
}

PersonOptions settings_of(const Arguments& arguments) {
  Warnings warnings;
  PersonOptions settings;
  settings.preset = load_preset(arguments.text("--preset").value_or("default"), warnings);
  if (const auto rules = arguments.text("--conditions")) {
    settings.conditions = RuleSet::load(*rules);
  }
  settings.on_conflict = on_conflict_of(arguments);
  if (!arguments.has("--print-preset")) load_assets(arguments, settings, warnings);
  print_warnings(warnings);
  return settings;
}

/// Writes people, and counts what is worth a warning at the end.
class Printer {
 public:
  Printer(Output& output, bool json) : output_(output), json_(json) {}

  void print(const Person& person, const BatchPlacement* place = nullptr) {
    (json_ ? append_person_json : append_summary)(output_.text(), person, place);
    output_.end_line();
    count(person, place);
  }

  void count(const Person& person, const BatchPlacement* place) {
    if (place != nullptr && place->overlap) ++overlaps_;
    if (person.traits && !person.prompt) ++minors_;
    if (person.skin == nullptr) ++skinless_;
    for (const BodyPart part : get_bodypart_types()) {
      if (person.bodyparts[part] == nullptr) ++lacking_[part];
    }
    for (const ClothesPick& entry : person.clothes) {
      if (entry.warning != ClothesWarning::none) ++unfilled_[entry.slot];
    }
  }

  /// `assets` says which picks were expected.
  [[nodiscard]] Warnings warnings(const AssetsSpec& assets) const {
    Warnings all;
    const auto add = [&](std::uint64_t count, const std::string& what) {
      if (count == 0) return;
      all.push_back(
          fmt::format("{} {}: {}", with_commas(count), count == 1 ? "person" : "people", what));
    };
    add(overlaps_, "nearer to another than batch.min_distance; widen the area");
    add(minors_, "under 18, so with no traits or prompt; --preset adults has adults alone");
    const auto add_unfilled = [&](std::uint64_t count, std::string_view what) {
      add(count, fmt::format("nothing in the catalogue fits the preset's {}", what));
    };
    if (assets.skin.enabled) add_unfilled(skinless_, "skin");
    for (const BodyPart part : get_bodypart_types()) {
      if (is_on(assets.bodyparts[part])) add_unfilled(lacking_[part], name_of(part));
    }
    for (const ClothesSlot slot : get_clothes_slots()) {
      if (!assets.clothes[slot].enabled) continue;
      const bool is_cover = slot == ClothesSlot::upper_body || slot == ClothesSlot::lower_body;
      add_unfilled(
          unfilled_[slot],
          fmt::format("{}{}", name_of(slot), is_cover ? "; their models wear plain clothes" : ""));
    }
    return all;
  }

 private:
  Output& output_;
  bool json_;
  std::uint64_t overlaps_ = 0;
  std::uint64_t minors_ = 0;
  std::uint64_t skinless_ = 0;
  PerBodyPart<std::uint64_t> lacking_;
  PerClothesSlot<std::uint64_t> unfilled_;
};

void print_batch(const PersonSampler& sampler, const BatchSpec& spec, const Seed& base,
                 Printer& printer) {
  constexpr std::int64_t block = 8;
  PythonRandom for_seeds(base);
  PythonRandom for_places(base);
  people::BatchLayout layout(spec);
  for (std::int64_t left = spec.count; left > 0; left -= block) {
    std::vector<Seed> seeds(std::min(left, block));
    for (Seed& seed : seeds) seed = people::next_character_seed(for_seeds);
    std::vector<PythonRandom> generators = PythonRandom::for_each(seeds);
    for (std::size_t i = 0; i < seeds.size(); ++i) {
      const BatchPlacement place = layout.next(for_places);
      printer.print(sampler.draw(seeds[i], generators[i]), &place);
    }
  }
}

int write_models(const Arguments& arguments) {
  if (arguments.has("--print-preset")) throw InputError("--output: a preset's name ends in .json");
  PeopleExportOptions options = read_people_export(arguments);
  ProgressBar bar;
  options.progress = [&](std::uint64_t done, std::uint64_t total) { bar.show(done, total); };
  const ExportedPeople result = export_people(options);
  bar.clear();
  print_warnings(result.warnings);

  Output output;
  Printer printer(output, false);
  for (const auto& [person, placement, record, file] : result.people) {
    printer.count(person, placement ? &*placement : nullptr);
    if (!arguments.has("--json")) continue;
    output.text().append(record, 0, record.size() - 1).append(R"(,"file":)");
    append_json_string(output.text(), file.string());
    output.text() += '}';
    output.end_line();
  }
  if (!arguments.has("--json")) {
    const std::size_t count = result.people.size();
    output.text() = fmt::format("Wrote {} {} to {}.\n", with_commas(count),
                                count == 1 ? "person" : "people", printable(options.path.string()));
  }
  output.finish();
  const Catalog& catalog = *result.people.front().person.catalog;
  const bool has_candidates = !catalog.skins.empty() || !catalog.clothes.empty();
  print_warnings(printer.warnings(has_candidates ? options.preset.value_or(get_adults_spec()).assets
                                                 : AssetsSpec()));
  return exit_done;
}

int run(const Arguments& arguments) {
  if (arguments.has("--on-conflict") && !arguments.has("--conditions")) {
    throw InputError("--on-conflict needs a rule set; add --conditions RULES");
  }
  if (writes_models(arguments)) return write_models(arguments);
  for (const Option& option : model_options()) {
    if (!arguments.has(option.names)) continue;
    throw InputError(option.names + " is for 3D files; add -o and a name such as person.glb");
  }
  refuse_together(arguments, "--print-preset",
                  {"--seed", "--count", "--batch", "--catalog", "--assets", "--conditions"});
  const std::optional<std::string> path = arguments.text("--output");
  const std::optional<std::uint64_t> count = arguments.whole("--count", 0, largest_count);
  PersonOptions settings = settings_of(arguments);
  if (arguments.has("--print-preset")) {
    Output output(path);
    // A file has MPFB's very bytes, which end with no line break.
    output.text() = serialize_spec_to_json_string(settings.preset) + (path ? "" : "\n");
    output.finish();
    return exit_done;
  }

  BatchSpec batch = settings.preset.batch;
  if (count) batch.count = static_cast<std::int64_t>(*count);
  const bool has_candidates = arguments.has("--catalog") || !settings.catalog.skins.empty() ||
                              !settings.catalog.clothes.empty();
  const AssetsSpec assets = has_candidates ? settings.preset.assets : AssetsSpec();
  const PersonSampler sampler(std::move(settings));
  const Seed seed = seed_of(arguments);
  Output output(path);
  Printer printer(output, path || arguments.has("--json"));
  if (count || arguments.has("--batch")) {
    print_batch(sampler, batch, seed, printer);
  } else {
    printer.print(sampler.draw(seed));
  }
  output.finish();
  print_warnings(printer.warnings(assets));
  return exit_done;
}

}  // namespace

Command people_command() {
  Command command{
      "people",
      "Draw random people from an MPFB preset, as records or as 3D files",
      "populace people --preset adults --conditions worker-tied --seed 1 --count 5",
      {{"--preset", "FILE",
        "A preset, or default (MPFB's, the default) or adults (the default for models)"},
       {"--seed", "S", "The person's seed, or a batch's; chosen and printed when left out"},
       {"--count", "N", "Draw a batch of N people, each with a seed and a placement"},
       {"--batch", "", "Draw a batch of as many as the preset says"},
       {"--catalog", "FILE",
        "The skins, body parts and clothes to pick from, in place of the library's"},
       assets_option(),
       {"--conditions", "RULES", "Give each adult traits and a prompt from this rule set"},
       on_conflict_option(),
       {"--json", "", "Print a line of JSON for each"},
       {"--print-preset", "", "Print the preset, or with -o save it"},
       {"-o,--output", "PATH",
        "Write models to this .glb or .usda file, or one for each person to this folder/; or "
        "the records to this .json or .jsonl file"}},
      run};
  std::ranges::move(model_options(), std::back_inserter(command.options));
  return command;
}

}  // namespace populace::cli
