#pragma once

#include <filesystem>
#include <string>
#include <vector>

// Keeps a process's files within some folders, however a scene or a mesh names them. read_file,
// PendingFile and make_folder ask here, as does whatever would tell that a file exists.
namespace populace {

struct Confinement {
  std::filesystem::path folder;  ///< Read and written. A link that leaves it is not followed.
  /// Only read. Links in them are followed, since the user chose them.
  std::vector<std::filesystem::path> libraries;
  std::string advice;  ///< Ends the message for a file that may not be read.
};

/// For the rest of the process's life. Call it before there are other threads.
void confine_files(const Confinement& confinement);

/// Absolute, and with every link followed. Empty, and so in no folder, for a path that cannot be.
std::filesystem::path without_links(const std::filesystem::path& path);

/// Always true in a process that is not confined. The file need not exist.
bool is_readable(const std::filesystem::path& path);

/// These throw InputError.
void require_readable(const std::filesystem::path& path);
void require_writable(const std::filesystem::path& path);

}  // namespace populace
