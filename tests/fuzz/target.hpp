#pragma once

#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

namespace populace::fuzz {

/// Returns when it accepts the input, and throws populace::Error when it refuses it. Any other end
/// is a fault.
using Reader = std::function<void(std::string_view input)>;

/// One kind of input, and the code that reads it.
struct Target {
  /// Also that of its folders in `samples`, which it must accept, and `failures`, which once were
  /// faults.
  std::string_view name;
  /// Called in a new folder, which holds the files of `companions`. It may add to `samples` there.
  Reader (*prepare)();
  /// For each sample in the quick test: fewer where an input takes long.
  int mutations = 200;
};

std::vector<Target> scene_targets();
std::vector<Target> people_targets();
std::vector<Target> makehuman_targets();
std::vector<Target> mesh_targets();
std::vector<Target> run_targets();
std::vector<Target> server_targets();

/// Writes a file and its folders, with no care for a crash on the way. Returns `path`.
std::filesystem::path put(const std::filesystem::path& path, std::string_view bytes);

/// A file's bytes, wherever it is.
std::string bytes_of(const std::filesystem::path& path);

/// A fault unless `holds`.
void require(bool holds, std::string_view what);

}  // namespace populace::fuzz
