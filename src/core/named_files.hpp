#pragma once

#include <filesystem>
#include <span>
#include <string_view>

// Checks of a path that a user wrote. Each throws InputError, starting with the path.
namespace populace {

/// Fails when nothing is there, and suggests a similar name from its folder or from `built_in`.
void require_existing(const std::filesystem::path& path,
                      std::span<const std::string_view> built_in = {});

/// Also fails for a folder, a pipe or a device.
void require_file(const std::filesystem::path& path,
                  std::span<const std::string_view> built_in = {});

}  // namespace populace
