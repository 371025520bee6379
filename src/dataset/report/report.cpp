#include "populace/report.hpp"

#include <fstream>
#include <mutex>
#include <numeric>

#include "core/files.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "dataset/finished_frames.hpp"
#include "dataset/recorded_run.hpp"
#include "dataset/report/study.hpp"
#include "formats/plan_extent.hpp"
#include "formats/yolo.hpp"
#include "frame/outputs.hpp"

namespace populace {
namespace {

namespace fs = std::filesystem;
using namespace reporting;

constexpr std::size_t most_cases_advised = 24;
constexpr std::size_t most_populations_mapped = 24;
constexpr std::size_t frames_for_view = 50;

/// An error's message without its file.
std::string problem_of(const InputError& error) {
  const std::string start = error.location().prefix("");
  const std::string message = error.what();
  return message.starts_with(start) ? message.substr(start.size()) : message;
}

bool holds_figures(const fs::path& file) {
  std::string start(100, ' ');
  std::ifstream(file).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start.find("\"populace.report\"") != std::string::npos;
}

void load_scene(Study& study, const fs::path& folder, const ReportOptions& options) {
  try {
    study.loaded = dataset::open_run(folder, options.scene_folder, options.assets).scene;
  } catch (const InputError& error) {
    study.scene_problem =
        std::string(error.what()) +
        ". If the scene's files have moved, say where with --scene-folder or --assets";
  }
}

/// Without the environment: around what some frames hold.
formats::Box guess_view(const FrameReader& reader, std::span<const std::uint64_t> frames) {
  constexpr double farthest = 1e9;
  Bounds seen;
  for (const std::uint64_t frame : spread_sample(frames, frames_for_view)) {
    try {
      for (const Placement& placement : reader.read(frame).frame.placements) {
        if (glm::length(to_vec3(placement.contact)) < farthest)
          seen.add(to_vec3(placement.contact));
      }
    } catch (const InputError&) {
      continue;  // It is named when all frames are read.
    }
  }
  if (seen.empty()) seen.add(Vec3(0));
  return formats::Box{plan(seen.min), plan(seen.max)}.grown(1 +
                                                            glm::length(plan(seen.size())) / 20);
}

formats::LabelRecord read_labels(const fs::path& file, const Arrangement& frame) {
  formats::LabelRecord labels = formats::read_label_record(file);
  const auto is_same = [](const formats::ImageRecord& image, const Camera& camera) {
    return image.camera_index == camera.index && image.camera == camera.name;
  };
  if (labels.frame != frame.frame || labels.seed != frame.seed ||
      !std::ranges::equal(labels.images, frame.cameras, is_same)) {
    throw InputError({file.string()}, "its frame, seed or cameras are not those of the manifest");
  }
  return labels;
}

/// Of the frame's files that are not read.
std::vector<std::string> find_missing_files(const fs::path& folder,
                                            const dataset::RunRecord& record,
                                            const Arrangement& frame) {
  std::vector<std::string> cameras(frame.cameras.size());
  std::ranges::transform(frame.cameras, cameras.begin(), &Camera::name);
  std::vector<std::string> paths =
      frame::frame_files(record.scene, record.job.outputs, frame.frame, cameras);
  std::erase(paths, frame::label_record_file(frame.frame).string());
  std::error_code ignored;
  std::erase_if(paths, [&](const std::string& path) { return fs::exists(folder / path, ignored); });
  return paths;
}

/// Adds up the frames, and leaves in `frames` those whose manifests could be read.
void read_frames(Study& study, const fs::path& folder, const FrameReader& reader,
                 std::vector<std::uint64_t>& frames, const Progress& progress) {
  constexpr std::uint64_t unread = UINT64_MAX;
  const bool has_labels = frame::needs_pictures(study.record.job.outputs);
  const double validation = study.record.scene.imaging->labels.validation;
  std::mutex mutex;
  std::uint64_t done = 0;
  parallel_for(frames.size(), [&](std::size_t i) {
    std::optional<FrameFacts> facts;
    std::optional<formats::LabelRecord> labels;
    std::vector<std::string> missing;
    fs::path file = frame::frame_file(Output::manifest, frames[i]);
    try {
      facts = reader.read(frames[i]);
      for (const Placement& placement : facts->frame.placements) {
        study.heat.add(study.heat.stood[placement.population], plan(to_vec3(placement.contact)));
      }
      missing = find_missing_files(folder, study.record, facts->frame);
      file = frame::label_record_file(frames[i]);
      if (has_labels) labels = read_labels(folder / file, facts->frame);
    } catch (const InputError& error) {
      const std::lock_guard lock(mutex);
      study.tally.add_damaged(file.string(), problem_of(error));
    }
    const std::lock_guard lock(mutex);
    for (const std::string& path : missing) study.tally.add_damaged(path, "the file is missing");
    if (facts) study.tally.add(*facts, reader);
    if (labels) study.tally.add(*labels, formats::is_for_validation(frames[i], validation));
    if (!facts) frames[i] = unread;
    if (progress) progress(++done, frames.size());
  });
  std::erase(frames, unread);
}

std::vector<Remedy> untried(std::vector<Advice> list) {
  std::vector<Remedy> remedies;
  remedies.reserve(list.size());
  for (Advice& advice : list) remedies.push_back({std::move(advice)});
  return remedies;
}

std::vector<Case> list_cases(const Study& study) {
  const RunSummary& summary = study.tally.summary;
  std::vector<Case> cases;
  for (std::size_t i = 0; i < summary.populations.size(); ++i) {
    const PopulationTotals& totals = summary.populations[i];
    for (std::size_t reason = 0; reason < reason_names.size(); ++reason) {
      if (totals.refusals[reason] == 0) continue;
      cases.push_back({i, static_cast<Reason>(reason), totals.refusals[reason]});
    }
    const ReasonCounts& failures = totals.tally.rejections;
    if (totals.tally.requested == 0 && total(failures) > 0) {
      cases.push_back(
          {i, static_cast<Reason>(std::ranges::max_element(failures) - failures.begin())});
    }
  }
  std::ranges::stable_sort(cases, std::greater(), [&](const Case& one) {
    const std::uint64_t requested = summary.populations[one.population].tally.requested;
    return requested == 0 ? 1 : share_of(one.refused, requested);
  });
  for (Case& one : std::span(cases).first(std::min(cases.size(), most_cases_advised))) {
    one.remedies = untried(advise(study.record.scene, study.loaded ? &*study.loaded : nullptr,
                                  summary, one.population, one.reason));
  }
  return cases;
}

std::vector<CameraCase> list_camera_cases(const Study& study) {
  const std::vector<CameraTally>& cameras = study.tally.cameras;
  std::vector<CameraCase> cases;
  for (std::size_t i = 0; i < cameras.size(); ++i) {
    if (total(cameras[i].refused) > 0) cases.push_back({i});
  }
  std::ranges::stable_sort(cases, {},
                           [&](const CameraCase& one) { return cameras[one.camera].placed; });
  cases.resize(std::min(cases.size(), most_cases_advised));
  for (CameraCase& one : cases) {
    one.remedies = untried(advise_camera(study.record.scene, one.camera, cameras[one.camera]));
  }
  return cases;
}

/// Those with the largest share refused, and then the most numerous; in the scene's order.
std::vector<std::size_t> choose_mapped(const RunSummary& summary) {
  std::vector<std::size_t> chosen(summary.populations.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  std::ranges::stable_sort(chosen, std::greater(), [&](std::size_t i) {
    const PopulationTally& books = summary.populations[i].tally;
    return std::pair(share_of(books.refused, books.requested), books.placed);
  });
  chosen.resize(std::min(chosen.size(), most_populations_mapped));
  std::ranges::sort(chosen);
  return chosen;
}

Study study_run(const fs::path& folder, const ReportOptions& options) {
  dataset::RunRecord record = dataset::read_record(folder, options.scene_folder);
  std::vector<std::uint64_t> frames = dataset::listed_frames(folder, record.job);
  Study study(std::move(record), frames);
  const FrameReader reader(folder, study.record);
  load_scene(study, folder, options);
  study.heat = {study.loaded ? formats::choose_view(*study.loaded) : guess_view(reader, frames),
                study.record.scene.populations.size()};
  read_frames(study, folder, reader, frames, options.progress);
  study.cases = list_cases(study);
  study.camera_cases = list_camera_cases(study);
  study.mapped = choose_mapped(study.tally.summary);
  // Progress is the caller's chance to cancel.
  replay(study, reader, frames, options.replay, [&] {
    if (options.progress) options.progress(study.coverage.found, study.coverage.found);
  });
  const auto trim = [](auto& one) {
    one.remedies.resize(std::min(one.remedies.size(), most_remedies));
  };
  std::ranges::for_each(study.cases, trim);
  std::ranges::for_each(study.camera_cases, trim);
  read_previews(study, folder, reader, frames);
  study.left_out = find_left_out(study);
  study.findings = find_what_matters(study);
  return study;
}

}  // namespace

Report report(const fs::path& folder, const ReportOptions& options) {
  Report result;
  result.page = options.output.empty() ? folder : options.output;
  const std::string extension = ascii_lower(options.output.extension().string());
  if (extension == ".json") {
    throw InputError({options.output.string()},
                     "name the page, ending in .html, or a folder; the figures go beside the page");
  }
  if (extension != ".html" && extension != ".htm") result.page /= "report.html";
  result.figures_file = fs::path(result.page).replace_extension(".json");
  std::error_code ignored;
  if (result.figures_file.filename() != "report.json" && fs::exists(result.figures_file, ignored) &&
      !holds_figures(result.figures_file)) {
    throw InputError({result.figures_file.string()},
                     "this is not a report's figures, and would be overwritten; name another page");
  }

  with_threads(options.threads, [&] {
    const Study study = study_run(folder, options);
    result.figures = write_figures(study);
    const std::string page = write_page(result.figures, study);
    if (result.page.has_parent_path()) make_folder(result.page.parent_path());
    write_file(result.figures_file, result.figures);
    write_file(result.page, page);
    for (const Finding& finding : study.findings) {
      result.findings.push_back(finding.text + (finding.advice.empty() ? "" : " ") +
                                finding.advice);
    }
    result.left_out = study.left_out;
  });
  return result;
}

}  // namespace populace
