#pragma once

#include "populace/people_export.hpp"

namespace populace {

/// Whether `path` is for `export_people`: a folder, or a file of one of its formats.
bool is_people_export_path(const std::filesystem::path& path);

}  // namespace populace
