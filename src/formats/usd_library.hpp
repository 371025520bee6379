#pragma once

#include <map>
#include <string>
#include <string_view>

#include "geometry/mesh.hpp"

namespace populace::formats {

/// Bytes by relative path.
using SharedFiles = std::map<std::string, std::string>;

/// The files that a run's USD scenes share. They lie in one folder, each named by its content.
class UsdLibrary {
 public:
  /// Who refers to its images: its own layers, or a scene.
  enum class Reader { layers, scene };

  explicit UsdLibrary(Reader reader = Reader::layers) : reader_(reader) {}

  /// Whether a library could have given a file this name.
  static bool is_own_name(std::string_view name);

  /// Returns the asset path by which the reader finds the image.
  const std::string& add_image(const EncodedImage& image);
  /// Returns the asset path by which a scene finds the layer.
  std::string add_layer(std::string text);

  /// With paths from the scenes' folder.
  [[nodiscard]] const SharedFiles& files() const { return files_; }
  [[nodiscard]] SharedFiles take_files() { return std::move(files_); }

 private:
  std::string add(std::string bytes, std::string_view extension);

  Reader reader_;
  SharedFiles files_;
  std::map<const EncodedImage*, std::string> images_;
};

}  // namespace populace::formats
