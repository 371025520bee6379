#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "populace/error.hpp"
#include "scene/axes.hpp"

// What `populace init` writes.
namespace populace::scene {

/// A commented YAML scene that needs no other file.
std::string_view starter_scene();

/// What the user knows of a mesh. It goes before what the file states, and before any guess.
struct KnownAboutMesh {
  std::optional<Vec3> up;
  std::optional<double> scale;  ///< Metres per unit.
};

/// A commented YAML scene that fills the main floor of a mesh, for a file in `folder`.
/// Throws InputError.
std::string fitted_scene(const std::filesystem::path& mesh, const std::filesystem::path& folder,
                         Warnings& warnings, const KnownAboutMesh& known = {});

/// The JSON Schema of scene files.
std::string_view scene_schema();

}  // namespace populace::scene
