#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "populace/arrangement.hpp"
#include "populace/error.hpp"
#include "populace/fault.hpp"
#include "populace/picture.hpp"

namespace populace {

/// What can be written for a frame.
enum class Output : std::uint8_t {
  manifest,  ///< JSON: what was requested, placed and refused.
  plan,      ///< PNG: a picture from above.
  glb,       ///< Binary glTF: the environment and the placements.
  usd,       ///< USD text: the same. It refers to files that `run` writes in scenes/shared.
  // The rest are made from pictures. Any of them brings the frame's label record, in JSON.
  rgb,      ///< PNG or JPEG, for each camera.
  depth,    ///< OpenEXR, for each camera.
  normals,  ///< PNG, for each camera.
  masks,    ///< 16-bit PNG of ids, for each camera.
  coco,     ///< The label record alone, from which `run` makes coco.json.
  yolo,     ///< Text, for each camera.
  preview,  ///< The colour image with its labels drawn on, for each camera.
};

/// One of a frame's files.
struct File {
  std::string path;  ///< From a run's folder.
  std::string bytes;
};

/// The names behind the numbers of an Arrangement.
struct PopulationInfo {
  std::string name;
  std::string class_name;
  std::vector<std::string> assets;
  std::vector<std::string> part_anchors;  ///< Its anchors in the environment.
};

struct LoadOptions {
  /// The MakeHuman library's folders. With none, the lasting setting or a usual installation.
  std::vector<std::filesystem::path> assets;
};

/// A scene file that has been checked, with its assets loaded, ready to make any frame.
/// It never changes: copies are cheap, and any number of threads may use it at once.
class Scene {
 public:
  /// Reads YAML, or JSON if the name ends in .json. Throws InputError.
  static Scene load(const std::filesystem::path& file, const LoadOptions& options = {});
  /// The same for text in memory. `file` need not exist: it gives the syntax, the name in messages
  /// and the folder that relative paths start from.
  static Scene parse(std::string_view text, const std::filesystem::path& file = "scene.yaml",
                     const LoadOptions& options = {});

  [[nodiscard]] const Warnings& warnings() const;
  /// The one that the file gives.
  [[nodiscard]] std::uint64_t seed() const;
  [[nodiscard]] std::vector<PopulationInfo> populations() const;
  /// Those that are labelled, in the order of their numbers.
  [[nodiscard]] const std::vector<std::string>& classes() const;

  /// Makes a frame, which depends on the scene, its assets, the seed and `frame` alone.
  /// Throws RunError above the limit on placements.
  [[nodiscard]] Arrangement arrange(std::uint64_t frame,
                                    std::optional<std::uint64_t> seed = {}) const;

  /// A labelled picture from each of `arrangement.cameras`, which may be changed or added to, as
  /// may its look. Its placements must be as this scene made them.
  [[nodiscard]] std::vector<Picture> pictures(const Arrangement& arrangement,
                                              const PictureOptions& options = {}) const;

  /// The bytes of a manifest, plan, GLB or USD file. `arrangement` must be as this scene made it.
  [[nodiscard]] std::string encode(const Arrangement& arrangement, Output output) const;

  /// All of a frame's files for these outputs, as `run` writes them. Each camera is rendered once.
  /// The manifest comes last.
  [[nodiscard]] std::vector<File> files(const Arrangement& arrangement,
                                        const std::vector<Output>& write) const;

  /// The files that all frames of an output refer to, such as USD's textures: their bytes, by their
  /// paths from the folder of the frames' files. They last as long as the scene.
  [[nodiscard]] const std::map<std::string, std::string>& shared_files(Output output) const;

  /// Checks a manifest against the scene's rules, with code that shares nothing with `arrange`.
  [[nodiscard]] std::vector<Fault> audit(std::string_view manifest) const;

  /// For the library's own use, and no part of its interface.
  class Contents;
  [[nodiscard]] const Contents& contents() const { return *contents_; }

 private:
  explicit Scene(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

  std::shared_ptr<const Contents> contents_;
};

}  // namespace populace
