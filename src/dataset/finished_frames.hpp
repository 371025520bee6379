#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "dataset/frame_queue.hpp"
#include "dataset/run_record.hpp"

// Tells which frames a folder holds. The files alone say so: there is no journal to fall behind.
namespace populace::dataset {

/// Those of the job's frames that have a manifest, whole or not.
Frames listed_frames(const std::filesystem::path& folder, const Job& job);

/// The files that many frames refer to, by their paths from `folder`. Not those that file managers
/// leave among them.
std::vector<std::filesystem::path> listed_shared_files(const std::filesystem::path& folder);

/// The files of the frames of one run. Threads may share it.
class FrameFiles {
 public:
  /// The scene must outlive this.
  FrameFiles(const scene::Description& scene, std::vector<Output> outputs);

  /// From the run's folder, with the manifest last. A camera that it refuses has none.
  [[nodiscard]] std::vector<std::string> expected(const std::filesystem::path& folder,
                                                  std::uint64_t frame) const;

  /// Whether each expected file is whole.
  [[nodiscard]] bool is_finished(const std::filesystem::path& folder, std::uint64_t frame) const;
  [[nodiscard]] Frames finished_among(const std::filesystem::path& folder, Frames frames,
                                      unsigned threads) const;

 private:
  const scene::Description& scene_;
  std::vector<Output> outputs_;
  std::vector<std::string> cameras_;
};

}  // namespace populace::dataset
