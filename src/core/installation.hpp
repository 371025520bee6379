#pragma once

#include <filesystem>
#include <optional>

namespace populace {

/// One of Populace's own files, by its path from the prefix, such as "share/populace/README.md".
/// The prefix is found from the program or library that holds this code, so it may be moved.
std::optional<std::filesystem::path> find_installed(const std::filesystem::path& file);

}  // namespace populace
