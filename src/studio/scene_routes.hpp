#pragma once

#include <filesystem>
#include <vector>

#include "studio/routes.hpp"

namespace populace::studio {

/// What the Scene tab asks for. Each request brings the scene's text, which may be unsaved.
void add_scene_routes(Routes& routes, const std::vector<std::filesystem::path>& asset_folders);

}  // namespace populace::studio
