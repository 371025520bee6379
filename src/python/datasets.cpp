#include "python/datasets.hpp"

#include "core/json_writer.hpp"
#include "dataset/run_folder.hpp"
#include "populace/report.hpp"
#include "python/scenes.hpp"

namespace populace::binding {
namespace {

std::optional<std::filesystem::path> optional_path(const Call& call, std::string_view name) {
  const std::optional<Field> path = call.given(name);
  return path ? std::optional(path_of(*path)) : std::nullopt;
}

/// A count, or a Python range.
FrameRange frames_of(const Field& frames) {
  if (!frames.is(Node::Kind::map)) return {0, frames.whole(1, dataset::most_frames)};
  if (frames.get("step").number() != 1) frames.fail("the step must be 1; for every nth, use shard");
  const std::uint64_t first = frames.get("start").whole(0, dataset::most_frames - 1);
  return {first, frames.get("stop").whole(first + 1, dataset::most_frames)};
}

Shard shard_of(const Field& shard) {
  if (!shard.is(Node::Kind::list) || shard.items().size() != 2) {
    shard.fail_expecting("an index and a count, such as (0, 4)");
  }
  const std::uint64_t count = shard.items()[1].whole(1, dataset::most_frames);
  return {shard.items()[0].whole(0, count - 1), count};
}

RunOptions run_options(const Call& call) {
  RunOptions options;
  options.folder = optional_path(call, "folder").value_or("");
  if (const auto frames = call.given("frames")) options.frames = frames_of(*frames);
  options.seed = frame_seed_of(call);
  if (call.given("write")) options.write = outputs_of(call);
  if (const auto resume = call.given("resume")) options.resume = resume->boolean();
  if (const auto shard = call.given("shard")) options.shard = shard_of(*shard);
  options.threads = threads_of(call);
  options.progress = call.progress;
  options.warn = call.warn;
  return options;
}

void write_reasons(JsonWriter& json, std::string_view key, const ReasonCounts& counts) {
  json.key(key).begin_object();
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) json.field(reason_names[i], counts[i]);
  }
  json.end();
}

Json summary_json(const Scene& scene, const RunSummary& summary) {
  JsonWriter json;
  json.begin_object().field("seed", summary.seed).field("frames", summary.frames);
  json.field("kept", summary.kept).field("missing", summary.missing);
  json.key("populations").begin_list();
  const std::vector<PopulationInfo> names = scene.populations();
  for (std::size_t i = 0; i < summary.populations.size(); ++i) {
    const auto& [tally, refusals, assets] = summary.populations[i];
    json.begin_object().field("name", names[i].name).field("requested", tally.requested);
    json.field("placed", tally.placed).field("refused", tally.refused);
    write_reasons(json, "rejections", tally.rejections);
    write_reasons(json, "refusals", refusals);
    json.key("assets").begin_list();
    for (std::size_t j = 0; j < assets.size(); ++j) {
      json.begin_object().field("name", names[i].assets.at(j)).field("asked", assets[j].asked);
      json.field("placed", assets[j].placed).end();
    }
    json.end().end();
  }
  return {json.end().end().take()};
}

}  // namespace

Json run(Call& call, const Scene& scene) {
  return summary_json(scene, populace::run(scene, run_options(call)));
}

Json start_run(Call& call, const Scene& scene) {
  JsonWriter json;
  json.begin_list();
  for (const FrameRange& left : populace::start_run(scene, run_options(call))) {
    json.list(std::array{left.first, left.end});
  }
  return {json.end().take()};
}

Json run_chunk(Call& call, const Scene& scene) {
  return summary_json(scene, populace::run_chunk(scene, run_options(call)));
}

Json merge(Call& call) {
  const MergeSummary summary = populace::merge(paths_of(call["folders"]), path_of(call["output"]),
                                               {threads_of(call), call.progress});
  JsonWriter json;
  json.begin_object().field("copied", summary.copied).field("kept", summary.kept);
  return {json.field("missing", summary.missing).end().take()};
}

Json verify(Call& call) {
  const Verification result = populace::verify(
      path_of(call["folder"]), {optional_path(call, "scene_folder"), threads_of(call),
                                call.progress, paths_of(call["assets"])});
  JsonWriter json;
  json.begin_object().field("frames", result.frames).field("placements", result.placements);
  json.field("fault_count", result.fault_count).key("faults").raw(faults_json(result.faults));
  return {json.end().take()};
}

Json report(Call& call) {
  const ReportOptions options{optional_path(call, "output").value_or(""),
                              optional_path(call, "scene_folder"),
                              paths_of(call["assets"]),
                              static_cast<std::uint32_t>(call["replay"].whole(0, UINT32_MAX)),
                              threads_of(call),
                              call.progress};
  const Report made = populace::report(path_of(call["folder"]), options);
  JsonWriter json;
  json.begin_object().field("page", made.page.string()).key("findings").list(made.findings);
  return {json.key("figures").raw(made.figures).end().take()};
}

}  // namespace populace::binding
