#pragma once

#include <filesystem>
#include <string_view>

namespace populace::dataset {

/// Such as "is missing"; empty for a file that starts and ends as its format must. That reads a few
/// bytes, and finds what a loss of power or a broken copy leaves: a file that is empty or cut
/// short.
std::string_view flaw_of(const std::filesystem::path& path);
inline bool is_whole(const std::filesystem::path& path) { return flaw_of(path).empty(); }

/// Whether a run's file of this name is text.
bool is_text(const std::filesystem::path& path);

}  // namespace populace::dataset
