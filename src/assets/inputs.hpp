#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "populace/error.hpp"

namespace populace {

/// What loading has read and noticed so far. Every asset file is read through it.
struct Inputs {
  /// The SHA-256 of each file read, by its path as it was opened, lexically normal.
  std::map<std::filesystem::path, std::string> hashes;
  Warnings warnings;

  /// As read_file, and records the hash.
  std::string read(const std::filesystem::path& path, std::uint64_t limit);
};

}  // namespace populace
