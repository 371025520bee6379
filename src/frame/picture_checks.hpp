#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "populace/scene.hpp"
#include "scene/loaded_scene.hpp"

namespace populace::frame {

/// Checks the files that one frame of a run has from pictures, without rendering. The rule "files"
/// is that each is there, whole and of its camera's size; "labels" is that the label record, the
/// masks and YOLO's rows agree with each other, the manifest and the scene. Another version of
/// Populace may trace other outlines, so its rows for `segment` need only have the right classes.
std::vector<Fault> check_picture_files(const scene::LoadedScene& scene,
                                       std::span<const Output> outputs,
                                       const std::filesystem::path& folder, std::uint64_t frame,
                                       bool is_of_this_version);

}  // namespace populace::frame
