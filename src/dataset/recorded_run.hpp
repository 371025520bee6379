#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "dataset/run_record.hpp"
#include "scene/loaded_scene.hpp"

namespace populace::dataset {

struct RecordedRun {
  Job job;
  scene::LoadedScene scene;
  bool is_of_this_version = true;
};

/// Reads the record and loads its scene's assets, from `asset_folders` if there are any. Without
/// `scene_folder` it looks where that lay from the run's folder, and then at its full path.
/// Throws InputError if an asset has changed.
RecordedRun open_run(const std::filesystem::path& folder,
                     const std::optional<std::filesystem::path>& scene_folder,
                     const std::vector<std::filesystem::path>& asset_folders = {});

}  // namespace populace::dataset
