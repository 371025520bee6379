#pragma once

#include <filesystem>
#include <vector>

#include "bodies/open_library.hpp"
#include "studio/routes.hpp"

namespace populace::studio {

/// The People tab: editing a preset, showing its people and exporting them.
void add_people_routes(Routes& routes, const std::vector<std::filesystem::path>& asset_folders,
                       const std::shared_ptr<const bodies::OpenLibrary>& open);

}  // namespace populace::studio
