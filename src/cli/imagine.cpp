#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/drawing.hpp"
#include "cli/image_server.hpp"
#include "cli/interruption.hpp"
#include "core/json_writer.hpp"
#include "core/text.hpp"
#include "imagine/dialect.hpp"
#include "imagine/fetch.hpp"
#include "imagine/folder.hpp"
#include "imagine/prompt.hpp"

namespace populace::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view how_to_go_on =
    "Finished images are kept; the same command fetches the rest.";

imagine::Source read_source(const Arguments& arguments, Warnings& warnings) {
  refuse_together(arguments, "--condition",
                  {"--dynamic", "--unique", "--rules", "--on-conflict", "--preset", "--manifest"});
  refuse_together(arguments, "--manifest", {"--unique", "--rules", "--on-conflict", "--preset"});
  if (const auto text = arguments.text("--condition")) return imagine::Fixed{*text};
  if (const auto file = arguments.text("--manifest")) {
    return imagine::read_adults(
        parse_document(read_file(*file, largest_document), *file, Syntax::json), warnings);
  }
  imagine::Drawn drawn{RuleSet::load(arguments.text("--rules").value_or("character")),
                       on_conflict_of(arguments)};
  const std::optional<std::string> preset = arguments.text("--preset");
  if (!preset) return drawn;
  return imagine::PresetPeople{load_preset(*preset, warnings), drawn};
}

imagine::Variety read_variety(const Arguments& arguments) {
  if (arguments.has("--unique")) return imagine::Variety::unique;
  return arguments.has("--dynamic") ? imagine::Variety::dynamic : imagine::Variety::none;
}

std::uint64_t read_seed(const Arguments& arguments, const fs::path& folder,
                        const imagine::Settings& settings) {
  if (const auto given = arguments.whole("--seed", 0, imagine::largest_seed)) return *given;
  const auto earlier = folder.empty()
                           ? std::nullopt
                           : imagine::first_seed_in(folder, settings.runs, settings.batch_size);
  const std::uint64_t seed = earlier.value_or(imagine::choose_seed());
  fmt::print(stderr, "seed {}\n", seed);
  return seed;
}

imagine::Plan read_plan(const Arguments& arguments, const fs::path& folder) {
  Warnings warnings;
  imagine::Settings settings{*arguments.text("--prompt"), read_source(arguments, warnings),
                             read_variety(arguments)};
  if (arguments.has("--rules") && !imagine::has_placeholder(settings.prompt)) {
    throw InputError("--rules: the prompt has no {condition}, so the rule set would go unused");
  }
  const auto* listed = std::get_if<imagine::ListedPeople>(&settings.source);
  settings.runs = arguments.whole("--runs", 1, imagine::most_images)
                      .value_or(listed ? listed->adults.size() : 1);
  settings.batch_size = arguments.whole("--batch-size", 1, imagine::most_images).value_or(1);
  settings.sampling = read_sampling(arguments);
  settings.seed = read_seed(arguments, folder, settings);
  print_warnings(warnings);
  imagine::Plan plan = imagine::make_plan(settings);
  print_warnings(plan.warnings);
  return plan;
}

void print_requests(const imagine::Plan& plan, const fs::path& folder) {
  Warnings warnings;
  const std::vector<std::string> finished = folder.empty()
                                                ? std::vector<std::string>(plan.requests.size())
                                                : imagine::find_finished(folder, plan, warnings);
  print_warnings(warnings);
  Output output;
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < finished.size(); ++i) {
    if (!finished[i].empty()) continue;
    output.text() += imagine::body_of(plan.sampling, plan.requests[i]);
    output.end_line();
    ++count;
  }
  output.finish();
  fmt::print(stderr, "A dry run: it would send {}, and keep {}.\n", counted(count, "request"),
             counted(finished.size() - count, "image"));
}

void fetch_images(const imagine::Plan& plan, const imagine::Server& server,
                  const fs::path& folder) {
  const Interruption interruption;
  std::optional<Interruption::Stop> stop;
  imagine::Watcher watcher;
  watcher.saved = [&](const imagine::Request& request, const std::string& name) {
    fmt::print(stderr, "{}/{}  {}  seed {}  {}\n", &request - plan.requests.data() + 1,
               plan.requests.size(), name, request.seed, printable(request.subject.text));
  };
  watcher.warn = [](const std::string& message) { print_warnings({message}); };
  watcher.retrying = watcher.warn;
  watcher.is_cancelled = [&] {
    try {
      Interruption::check();
    } catch (const Interruption::Stop& signal) {
      stop = signal;
    }
    return stop.has_value();
  };
  imagine::Outcome outcome;
  try {
    outcome = imagine::fetch(plan, server, folder, watcher);
  } catch (const RunError& error) {
    if (!imagine::first_seed_in(folder, plan.requests.back().run + 1,
                                plan.requests.back().index + 1))
      throw;
    throw RunError(fmt::format("{}\n{}", error.what(), how_to_go_on));
  }
  if (outcome.was_cancelled) {
    fmt::print(stderr, "Stopped. {}\n", how_to_go_on);
    stop->end_program();
  }
  fmt::print("Fetched {} into {}{}.\n", counted(outcome.fetched, "image"),
             printable(folder.string()),
             outcome.kept == 0 ? "" : ", and kept " + with_commas(outcome.kept) + " from before");
}

int run(const Arguments& arguments) {
  const bool is_dry = arguments.has("--dry-run");
  const fs::path folder = arguments.text("--output").value_or("");
  const std::optional<imagine::Server> server = read_image_server(arguments);
  if (!is_dry && !server) {
    throw InputError("name your image server with '--server URL', or try it out with --dry-run");
  }
  if (!is_dry && folder.empty()) throw InputError("say where the images go with '-o DIR'");
  if (std::error_code ignored; fs::is_regular_file(folder, ignored)) {
    throw InputError("--output: " + quote(folder.string()) + " is a file; name a folder");
  }
  const imagine::Plan plan = read_plan(arguments, folder);
  is_dry ? print_requests(plan, folder) : fetch_images(plan, *server, folder);
  return exit_done;
}

}  // namespace

Command imagine_command() {
  Command command{
      "imagine",
      "Have your own image server draw prompts made from conditions or people",
      "populace imagine --server http://127.0.0.1:1234 --api webui --seed 1 --runs 20 \\\n"
      "    --batch-size 2 --dynamic --prompt '{condition}, goblin in a tavern' -o goblins",
      {{"--prompt", "TEXT", "What to draw; {condition} is filled in", Option::Use::required},
       {"-o,--output", "DIR", "The folder for the images. Those that it has are kept"},
       {"--seed", "S", "The first seed. Default: that of DIR's images, or a new one"},
       {"--runs", "R", "How many batches. Default 1, or one for each adult of a manifest"},
       {"--batch-size", "B", "Images in each run, which share its condition. Default 1"},
       {"--dynamic", "", "Give run r the condition of seed S + r, not that of S"},
       {"--unique", "", "As --dynamic, but skip the seeds whose condition was already used"},
       {"--rules", "FILE", "A rule set, as for 'conditions'. Default character"},
       on_conflict_option(),
       {"--condition", "TEXT", "Use this text in place of a drawn condition"},
       {"--preset", "FILE", "Describe people of this preset, such as adults, with their traits"},
       {"--manifest", "FILE", "Describe the adults of this frame, one in each run"},
       {"--dry-run", "", "Print each request as a line of JSON; send and write nothing"}},
      run};
  std::ranges::move(image_server_options(), std::back_inserter(command.options));
  return command;
}

}  // namespace populace::cli
