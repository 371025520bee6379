#include <map>

#include <fmt/format.h>

#include "audit/auditor.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "dataset/common_files.hpp"
#include "dataset/finished_frames.hpp"
#include "dataset/run_folder.hpp"
#include "dataset/whole_file.hpp"
#include "formats/usd_image_list.hpp"
#include "frame/picture_checks.hpp"

namespace populace {
namespace {

namespace fs = std::filesystem;
using namespace dataset;

constexpr std::size_t most_listed = 1000;
constexpr std::size_t most_frames_named = 5;

audit::Findings check_frame(const fs::path& folder, const RecordedRun& run,
                            const audit::Auditor& auditor, std::uint64_t frame) {
  const fs::path manifest_file = frame_file(Output::manifest, frame);
  audit::Findings findings{};
  const auto report = [&](const std::string& message) {
    findings.faults.push_back({frame, "files", {}, message});
  };
  std::string manifest;
  try {
    manifest = read_file(folder / manifest_file, largest_frame_file);
  } catch (const InputError& error) {
    report(error.what());
    return findings;
  }
  findings = auditor.check(manifest);
  for (Fault& fault : findings.faults) fault.frame = frame;
  // Only the manifest says which cameras have files.
  if (std::ranges::count(findings.faults, "format", &Fault::rule) > 0) return findings;
  if (findings.faults.empty() && (findings.frame != frame || findings.seed != run.job.seed)) {
    report(fmt::format("the manifest is of frame {} and seed {}, not seed {}'s frame {}",
                       findings.frame, findings.seed, run.job.seed, frame));
  }
  const std::size_t faults_of_manifest = findings.faults.size();
  for (const std::string& path :
       FrameFiles(run.scene.description, run.job.outputs).expected(folder, frame)) {
    const std::string_view flaw = path == manifest_file ? "" : flaw_of(folder / path);
    if (!flaw.empty()) report(fmt::format("{} {}", path, flaw));
  }
  const bool are_whole = findings.faults.size() == faults_of_manifest;
  for (Fault& fault : frame::check_picture_files(run.scene, run.job.outputs, folder, frame,
                                                 run.is_of_this_version)) {
    if (are_whole || fault.rule != "files") findings.faults.push_back(std::move(fault));
  }
  const fs::path usd = frame_file(Output::usd, frame);
  for (const std::string& name : formats::broken_usd_images(folder / usd)) {
    report(fmt::format("{} is missing or not whole; run again with --resume",
                       printable((usd.parent_path() / name).string())));
  }
  return findings;
}

/// One fault for all frames without a manifest, of which a shard's folder has thousands.
std::optional<Fault> find_missing_frames(const Job& job, const Frames& listed) {
  const std::uint64_t count = job.frame_count() - listed.size();
  if (count == 0) return {};
  Frames named;
  for (std::uint64_t frame = job.first_frame;
       named.size() < std::min<std::uint64_t>(count, most_frames_named); ++frame) {
    if (!std::ranges::binary_search(listed, frame)) named.push_back(frame);
  }
  std::string others;
  if (count > 1) {
    others = fmt::format(", as are those of {} ({}{})", counted(count - 1, "more frame"),
                         fmt::join(named.begin() + 1, named.end(), ", "),
                         count > named.size() ? ", ..." : "");
  }
  return Fault{named.front(),
               "files",
               {},
               fmt::format("{} is missing{}; finish the run with --resume, or merge its shards",
                           frame_file(Output::manifest, named.front()).string(), others)};
}

/// The frames that share one arrangement of the permanent populations.
struct Sighting {
  std::uint64_t first_frame;
  std::uint64_t frames = 0;
};

/// Takes the most frequent arrangement for the right one, or of several the earliest.
void check_permanence(const std::map<std::string, Sighting>& sightings, Verification& result) {
  const auto usual = std::ranges::max_element(sightings, {}, [](const auto& entry) {
    return std::pair(entry.second.frames, ~entry.second.first_frame);
  });
  for (const auto& [digest, sighting] : sightings) {
    if (digest == usual->first) continue;
    ++result.fault_count;
    result.faults.push_back({sighting.first_frame,
                             "permanent",
                             {},
                             fmt::format("the permanent populations differ from those of frame {}",
                                         usual->second.first_frame)});
  }
}

void keep_first(std::vector<Fault>& faults) {
  std::ranges::stable_sort(faults, {}, &Fault::frame);
  faults.resize(std::min(faults.size(), most_listed));
}

}  // namespace

Verification verify(const fs::path& folder, const VerifyOptions& options) {
  const RecordedRun run = open_run(folder, options.scene_folder, options.assets);
  const audit::Auditor auditor(run.scene);
  const Frames listed = listed_frames(folder, run.job);
  Verification result;
  if (const std::optional<Fault> missing = find_missing_frames(run.job, listed)) {
    result.faults.push_back(*missing);
    result.fault_count = 1;
  }
  std::map<std::string, Sighting> sightings;
  FrameQueue frames({{0, listed.size()}}, {}, options.progress);
  frames.run(options.threads, [&] {
    while (const std::optional<std::uint64_t> index = frames.next()) {
      const std::uint64_t frame = listed[*index];
      const audit::Findings findings = check_frame(folder, run, auditor, frame);
      frames.finish([&] {
        ++result.frames;
        if (!findings.permanent.empty()) {
          Sighting& sighting =
              sightings.try_emplace(findings.permanent, Sighting{frame}).first->second;
          sighting = {std::min(sighting.first_frame, frame), sighting.frames + 1};
        }
        result.placements += findings.placements;
        result.fault_count += findings.faults.size();
        result.faults.insert(result.faults.end(), findings.faults.begin(), findings.faults.end());
        if (result.faults.size() > 2 * most_listed) keep_first(result.faults);
      });
    }
  });
  // They are made from the frames' files, so only sound ones can say what they should hold.
  if (result.fault_count == 0) {
    result.faults = check_common_files(folder, run);
    result.fault_count = result.faults.size();
  }
  check_permanence(sightings, result);
  keep_first(result.faults);
  return result;
}

}  // namespace populace
