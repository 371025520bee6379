#include <algorithm>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/progress_bar.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "dataset/run_folder.hpp"
#include "dataset/run_record.hpp"
#include "dataset/summary.hpp"

namespace populace::cli {
namespace {

constexpr std::string_view how_to_go_on =
    "Finished frames are kept; the same command with --resume goes on from them.";

FrameRange read_frames(const std::string& text) {
  if (text.find_first_of("-.,", 1) != std::string::npos) {
    throw InputError(fmt::format(
        "--frames: expected a count N, or A:B for the frames from A up to but not B, found {}",
        quote(text)));
  }
  FrameRange frames;
  const std::size_t colon = text.find(':');
  if (colon != std::string::npos) {
    frames.first = parse_whole("--frames", text.substr(0, colon), 0, dataset::most_frames);
  }
  frames.end = parse_whole("--frames", text.substr(colon + 1), 1, dataset::most_frames);
  if (frames.end > frames.first) return frames;
  throw InputError(fmt::format("--frames: {} holds no frame; A:B leaves B out, so try {}:{}",
                               quote(text), frames.first, frames.first + 1));
}

Shard read_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) {
    throw InputError("--shard: expected I/N, such as 0/4 for the first of four, found " +
                     quote(text));
  }
  const Shard shard{parse_whole("--shard", text.substr(0, slash), 0, dataset::most_frames),
                    parse_whole("--shard", text.substr(slash + 1), 1, dataset::most_frames)};
  if (shard.index < shard.count) return shard;
  throw InputError(fmt::format("--shard: there is no shard {0}; they count from 0/{1} to {2}/{1}",
                               quote(text), shard.count, shard.count - 1));
}

std::vector<Output> read_outputs(const std::string& list) {
  const std::vector<std::string> words = split_list(ascii_lower(list));
  if (words == std::vector<std::string>{"none"}) return {};
  std::vector<std::string_view> names = dataset::output_names();
  std::vector<Output> outputs;
  for (const std::string& word : words) {
    if (word == "none") throw InputError("--write: 'none' cannot be joined with other outputs");
    const auto found = std::ranges::find(dataset::output_kinds, word, &dataset::OutputKind::name);
    if (found == dataset::output_kinds.end()) {
      names.emplace_back("none");
      throw InputError("--write: there is no output " + quote(word) + "; " + suggest(word, names));
    }
    outputs.push_back(found->output);
  }
  return outputs;
}

RunOptions read_options(const Arguments& arguments) {
  RunOptions options;
  if (const auto frames = arguments.text("--frames")) options.frames = read_frames(*frames);
  if (const auto list = arguments.text("--write")) options.write = read_outputs(*list);
  if (const auto shard = arguments.text("--shard")) options.shard = read_shard(*shard);
  options.resume = arguments.has("--resume");
  options.seed = arguments.whole("--seed", 0, UINT64_MAX);
  options.threads = read_threads(arguments);
  options.folder = arguments.text("--output").value_or("");
  if (options.folder.empty() && !options.write.empty()) {
    throw InputError("say where the run goes with '-o DIR', or make a dry run with '--write none'");
  }
  if (options.resume && options.write.empty()) {
    throw InputError("--resume does not go with '--write none'; leave one out");
  }
  return options;
}

void print_summary(const Scene& scene, const RunOptions& options, const RunSummary& summary) {
  if (summary.frames > 0) fmt::print("{}\n", dataset::describe(scene, summary));
  fmt::print("{} with seed {}{}\n", counted(summary.frames + summary.kept, "frame"), summary.seed,
             options.write.empty() ? "; a dry run, so nothing was written."
                                   : ", in " + printable(options.folder.string()));
  if (summary.kept > 0) {
    fmt::print("Kept {} from before, and made {}.\n", counted(summary.kept, "finished frame"),
               summary.frames == 0 ? "none" : "the " + with_commas(summary.frames) + " above");
  }
  if (summary.missing > 0) {
    fmt::print("The run still lacks {}; {}.\n", counted(summary.missing, "frame"),
               options.shard ? "run the other shards into this folder, or merge their folders"
                             : "make them with --resume and no --frames");
  }
}

int run_scene(const Arguments& arguments) {
  RunOptions options = read_options(arguments);
  std::optional<Scene> scene;
  with_threads(options.threads, [&] {
    scene = Scene::load(*arguments.text("SCENE"), {read_asset_folders(arguments)});
  });
  print_warnings(scene->warnings());

  ProgressBar bar;
  std::optional<Interruption> interruption;
  if (!options.write.empty()) interruption.emplace();
  options.progress = [&](std::uint64_t done, std::uint64_t total) {
    bar.show(done, total);
    if (done < total) Interruption::check();
  };
  options.warn = [&](const std::string& message) {
    bar.clear();
    print_warnings({message});
  };
  try {
    const RunSummary summary = run(*scene, options);
    bar.clear();
    // The time goes apart from the results, which are the same in every run.
    fmt::print(stderr, "Made {} in {:.2f} s.\n", counted(summary.frames, "frame"), bar.seconds());
    print_summary(*scene, options, summary);
  } catch (const RunError& error) {
    if (options.write.empty() || !dataset::holds_run(options.folder)) throw;
    throw RunError(fmt::format("{}\n{}", error.what(), how_to_go_on));
  } catch (const Interruption::Stop& stop) {
    bar.clear();
    fmt::print(stderr, "Stopped. {}\n", how_to_go_on);
    stop.end_program();
  }
  return exit_done;
}

}  // namespace

Command run_command() {
  return {
      "run",
      "Fill a scene for any number of frames, and write what was done",
      "populace run scene.yaml -o out --frames 100 --write manifest,plan,glb",
      {{"SCENE", "", "The scene file, YAML or JSON", Option::Use::required},
       {"-o,--output", "DIR", "The folder for the run"},
       {"--frames", "N|A:B", "N frames from 0, or frames A up to but not B. Default 1"},
       {"--seed", "S", "Use this seed in place of the scene's"},
       {"--write", "LIST",
        "Any of manifest, plan, glb, usd, rgb, depth, normals, masks, coco, yolo and preview, with "
        "commas between; none for a dry run. Default manifest",
        Option::Use::optional, dataset::output_names()},
       {"--resume", "", "Go on with the run in DIR, or extend it. Finished frames are kept"},
       {"--shard", "I/N", "Make only the frames k with k mod N = I, and resume. I counts from 0"},
       threads_option(),
       assets_option()},
      run_scene};
}

}  // namespace populace::cli
