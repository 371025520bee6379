#pragma once

#include <filesystem>

#include "studio/routes.hpp"

namespace populace::studio {

/// Listing the studio's folder, and reading and saving its YAML and JSON files.
void add_file_routes(Routes& routes);

/// Throws InputError unless the name is that of a YAML or JSON file.
void require_document_name(const std::filesystem::path& name);

}  // namespace populace::studio
