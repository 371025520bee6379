#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "populace/scene.hpp"
#include "scene/loaded_scene.hpp"

// run.json, as docs/outputs.md describes it.
namespace populace::dataset {

/// What a run was asked to make.
struct Job {
  std::uint64_t seed = 0;
  std::uint64_t first_frame = 0;
  std::uint64_t end_frame = 0;
  std::vector<Output> outputs;  ///< Each once, in the order of writing: the manifest is last.

  [[nodiscard]] std::uint64_t frame_count() const { return end_frame - first_frame; }
  /// Adds the other's outputs and frames, and any frames between.
  void extend(const Job& other);
  bool operator==(const Job&) const = default;
};

/// In the order of Job::outputs, with the manifest if there is any other.
std::vector<Output> in_order_of_writing(const std::vector<Output>& outputs);

/// The SHA-256 of each asset file, by its path from the scene's folder.
using InputHashes = std::map<std::string, std::string>;

InputHashes relative_hashes(const Inputs& inputs, const std::filesystem::path& scene_folder);

struct RunRecord {
  std::string program_version;
  Job job;
  std::filesystem::path scene_file;  ///< Absolute.
  std::string scene_hash;
  InputHashes inputs;
  scene::Description scene;
  /// Where the scene's folder is if it has moved along with the run's. Absolute.
  std::filesystem::path nearby_scene_folder;
};

RunRecord make_record(const Scene& scene, const Job& job);
/// For the run in `folder`.
std::string write_record(const RunRecord& record, const std::filesystem::path& folder);

bool holds_run(const std::filesystem::path& folder);
/// Opens no asset. The scene's relative paths start at `scene_folder`, if that is given.
RunRecord read_record(const std::filesystem::path& folder,
                      const std::optional<std::filesystem::path>& scene_folder = {});

}  // namespace populace::dataset
