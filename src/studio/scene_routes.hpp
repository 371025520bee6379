#pragma once

#include <memory>

#include "bodies/open_library.hpp"
#include "studio/routes.hpp"

namespace populace::studio {

/// What the Scene tab asks for. Each request brings the scene's text, which may be unsaved.
void add_scene_routes(Routes& routes, const std::shared_ptr<const bodies::OpenLibrary>& library);

}  // namespace populace::studio
