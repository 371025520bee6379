#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "populace/person.hpp"

// Dressed, rigged and posed people as 3D files, with no scene. See docs/people-export.md.
namespace populace {

/// An empty text leaves a choice to its default.
struct PeopleExportOptions {
  /// A .glb, .usda or .usd file for all of them, or a folder, which gets a file for each.
  std::filesystem::path path;
  std::string format;  ///< "glb" or "usd". By default the path's, and "glb" for a folder.

  std::optional<Preset> preset;  ///< Without it `adults` is used, and a warning says so.
  Seed seed;                     ///< The person's, or a batch's.
  /// Either makes a batch, laid out by the preset: of this many, or of the preset's own count.
  std::optional<std::uint64_t> count;
  bool batch = false;
  std::optional<Catalog> catalog;  ///< In place of the library's candidates.
  std::optional<RuleSet> conditions;
  OnConflict on_conflict = OnConflict::repair;

  /// The MakeHuman library. With none, the lasting setting or a usual installation is used.
  std::vector<std::filesystem::path> assets;
  /// "makehuman" or "mannequin". By default the first, unless there is no library.
  std::string body;
  std::string rig;    ///< One of the library's, or "none". By default the preset's.
  std::string proxy;  ///< One of the library's, in place of the skin.
  /// Each person draws one: names, patterns and BVH files, as in a pool. By default "rest".
  std::vector<std::string> poses;
  bool animate = false;  ///< Each person's clip is kept as an animation.
  std::vector<WearRule> wear;

  unsigned threads = 0;  ///< 0 for one on each core. No file depends on it.
  /// Told how many people are made, of how many, on the calling thread. It may throw, to stop.
  std::function<void(std::uint64_t done, std::uint64_t total)> progress;
};

struct ExportedPerson {
  Person person;
  std::optional<BatchPlacement> placement;  ///< In a batch.
  std::string record;  ///< JSON: what `people --json` prints, with the body, the pose and so on.
  std::filesystem::path file;
};

struct ExportedPeople {
  std::vector<ExportedPerson> people;  ///< In the order drawn.
  Warnings warnings;
};

/// Files appear once they are whole, and replace any of their names. Throws InputError, before
/// anything is written, for options that cannot be followed, and RunError when a write fails.
ExportedPeople export_people(const PeopleExportOptions& options);

}  // namespace populace
