#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "assets/inputs.hpp"

namespace populace {

/// The mesh file that is being loaded: what messages name, and where its companions are sought.
struct MeshSource {
  std::filesystem::path path;
  Inputs& inputs;

  [[noreturn]] void fail(const std::string& message) const;
  void warn(const std::string& message) const;
  /// For geometry that the file leaves unnamed.
  [[nodiscard]] std::string default_name() const { return path.stem().string(); }
};

/// The regular file that `name` means from `folder`, read as Windows would: with either kind of
/// slash, and in another letter case or encoding of accents where only one file fits.
std::optional<std::filesystem::path> find_file(const std::filesystem::path& folder,
                                               std::string_view name);

/// As find_file, but a file that is not there is also sought by its last name alone, in `folder`
/// and in `folder`/textures. Exporters often write paths that hold only on their own machine.
std::optional<std::filesystem::path> find_moved_file(const std::filesystem::path& folder,
                                                     std::string_view name);

/// Why those two find nothing, to follow the name: "was not found", or that it may not be read.
std::string why_missing(const std::filesystem::path& folder, std::string_view name);

}  // namespace populace
