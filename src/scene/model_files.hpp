#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <tuple>

#include "assets/mesh_file.hpp"
#include "scene/description.hpp"

namespace populace::scene {

/// Loads each of a scene's files once, and keeps it until its last use takes it over.
class ModelFiles {
 public:
  ModelFiles(const Description& description, Inputs& inputs);

  /// Call it once for each of the description's meshes and height maps. Failures are reported at
  /// the model's key.
  MeshFile take(const Model& model);

 private:
  /// The path, then a height map's cell and z_scale.
  using Key = std::tuple<std::filesystem::path, double, double, double>;
  struct Entry {
    std::size_t uses = 0;
    std::optional<MeshFile> file;
  };

  [[nodiscard]] std::optional<Key> key_of(const Model& model) const;
  MeshFile load(const Model& model);

  std::filesystem::path folder_;
  Inputs& inputs_;
  std::map<Key, Entry> entries_;
};

}  // namespace populace::scene
