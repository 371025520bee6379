#pragma once

#include <filesystem>
#include <vector>

#include "dataset/recorded_run.hpp"

namespace populace::dataset {

/// Checks the files that belong to no one frame, such as coco.json.
/// They are made again from the frames' files, which must be sound. Another version of Populace may
/// lay them out in another way, so its files need only be whole.
std::vector<Fault> check_common_files(const std::filesystem::path& folder, const RecordedRun& run);

}  // namespace populace::dataset
