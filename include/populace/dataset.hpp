#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "populace/scene.hpp"

namespace populace {

/// Told how many frames are done, of how many. Calls come from any thread, but one at a time.
using Progress = std::function<void(std::uint64_t done, std::uint64_t total)>;

/// The frames from `first` up to but not `end`.
struct FrameRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;

  bool operator==(const FrameRange&) const = default;
};

/// The frames k with k mod count = index.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

struct RunOptions {
  /// Made if it is missing. Without `resume` or `shard`, it must not hold a run already.
  std::filesystem::path folder;
  /// Without it, those of the run that the folder holds, or else frame 0.
  std::optional<FrameRange> frames;
  std::optional<std::uint64_t> seed;  ///< In place of the scene's.
  /// The manifest comes with any other. Empty for a dry run, which needs no folder.
  std::vector<Output> write = {Output::manifest};
  /// Continues the folder's run, and leaves its finished frames untouched. More frames or outputs
  /// extend it; another seed, scene, asset or version of Populace is refused.
  bool resume = false;
  /// Makes these of the frames alone, and resumes. Shards may share a folder, also at one time.
  std::optional<Shard> shard;
  unsigned threads = 0;  ///< 0 for one on each core. No file depends on it.
  /// Of the frames that are still to be made. An exception from it stops the run cleanly.
  Progress progress;
  /// Told at once of what may need action, such as a disk that will be full. As for `progress`.
  std::function<void(const std::string&)> warn;
};

struct AssetTotals {
  std::uint64_t asked = 0;
  std::uint64_t placed = 0;
};

/// One population over all frames of a run.
struct PopulationTotals {
  PopulationTally tally;
  ReasonCounts refusals{};  ///< Refused requests.
  /// In the pool's order. Requests that were refused untried drew no asset.
  std::vector<AssetTotals> assets;
};

struct RunSummary {
  std::uint64_t seed = 0;
  std::uint64_t frames = 0;                   ///< Made by this call.
  std::uint64_t kept = 0;                     ///< Asked for, and finished before.
  std::uint64_t missing = 0;                  ///< Of the whole run, such as those of other shards.
  std::vector<PopulationTotals> populations;  ///< Of the frames made, in the scene's order.
  /// Of the frames made: how often a camera was refused, by its name and the reason.
  std::map<std::pair<std::string, CameraRefusal::Reason>, std::uint64_t> camera_refusals;
};

/// Makes frames in parallel, and writes a run's folder; once no frame is missing, also the files of
/// the whole run, such as coco.json. Throws InputError for options that cannot be followed, and
/// RunError when a frame or a write fails; finished frames then stay.
RunSummary run(const Scene& scene, const RunOptions& options);

/// For schedulers whose workers share the folder: call start_run once, run_chunk for any division
/// of the frames that it returns, and then `run` with `resume`, which completes the folder.
/// Does what `run` does before its first frame, and returns the frames that are left, in order.
std::vector<FrameRange> start_run(const Scene& scene, const RunOptions& options);
/// Makes the unfinished among `options.frames`, in a folder that start_run has prepared for this
/// scene, with the outputs recorded there. It is safe to repeat. It leaves `missing` at 0.
RunSummary run_chunk(const Scene& scene, const RunOptions& options);

struct MergeOptions {
  unsigned threads = 0;
  Progress progress;
};

struct MergeSummary {
  std::uint64_t copied = 0;   ///< Frames.
  std::uint64_t kept = 0;     ///< Those that the target held already.
  std::uint64_t missing = 0;  ///< Those that no folder holds whole.
};

/// Copies the finished frames of parts of one run into `target`, which may be new or another part.
/// It needs neither the scene nor its assets. Throws InputError, before anything is written, for
/// folders of different runs or with different bytes under one name.
MergeSummary merge(const std::vector<std::filesystem::path>& folders,
                   const std::filesystem::path& target, const MergeOptions& options = {});

struct VerifyOptions {
  /// Where the scene's relative paths start, if its assets have moved since the run.
  std::optional<std::filesystem::path> scene_folder;
  unsigned threads = 0;
  Progress progress;
  /// In place of the run's own, if those have moved.
  std::vector<std::filesystem::path> assets{};
};

struct Verification {
  std::uint64_t frames = 0;
  std::uint64_t placements = 0;
  std::uint64_t fault_count = 0;
  std::vector<Fault> faults;  ///< The first 1,000, in the order of their frames.
};

/// Checks each frame of a run's folder against the scene that the folder records. Throws InputError
/// when the folder holds no run, or an asset is missing or has changed.
Verification verify(const std::filesystem::path& folder, const VerifyOptions& options = {});

}  // namespace populace
