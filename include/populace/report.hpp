#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "populace/dataset.hpp"

namespace populace {

struct ReportOptions {
  /// The page's file, if it ends in .html, or else a folder for report.html. The figures go beside
  /// the page, as .json. Empty for the run's own folder.
  std::filesystem::path output;
  /// Where the scene's relative paths start, and where MakeHuman's files are, if they have moved.
  std::optional<std::filesystem::path> scene_folder;
  std::vector<std::filesystem::path> assets;
  /// The most frames that are made again, to map failed attempts and to try the advice. 0 for none.
  std::uint32_t replay = 100;
  unsigned threads = 0;  ///< 0 for one on each core. Neither file depends on it.
  /// Of the frames read. While some are made again, it is told repeatedly that all are done.
  Progress progress;
};

struct Report {
  std::filesystem::path page;
  std::filesystem::path figures_file;
  std::string figures;                ///< The JSON in `figures_file`.
  std::vector<std::string> findings;  ///< What needs attention, the most pressing first.
  std::vector<std::string> left_out;  ///< What the page cannot show of this run, and why.
};

/// Writes a page and figures about a run, as far as it goes: see docs/report.md. Missing and
/// damaged files are findings. Throws InputError when the folder holds no run, and RunError when a
/// write fails.
Report report(const std::filesystem::path& folder, const ReportOptions& options = {});

}  // namespace populace
