#pragma once

#include "studio/routes.hpp"

namespace populace::studio {

/// The page's own files, which are built into the program.
void add_page_routes(Routes& routes, const std::string& token);

}  // namespace populace::studio
