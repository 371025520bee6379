#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "imagine/request.hpp"
#include "imagine/server.hpp"
#include "studio/routes.hpp"

namespace populace::studio {

struct Settings {
  /// A scene file, which need not exist, or a folder.
  std::filesystem::path place = ".";
  std::vector<std::filesystem::path> asset_folders;    ///< MakeHuman libraries.
  std::vector<std::filesystem::path> allowed_folders;  ///< Others that may be read.
  std::optional<imagine::Server> image_server{};
  imagine::Sampling sampling{};
};

/// Makes the scene's folder the process's current one, so that the page's names and our messages
/// are relative to it, and confines the process to it. Returns all that the page asks for.
/// Throws InputError.
Routes open_studio(Settings settings, const std::string& token, Warnings& warnings);

}  // namespace populace::studio
