#include "populace/report.hpp"

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/progress_bar.hpp"
#include "core/text.hpp"

namespace populace::cli {
namespace {

constexpr std::uint64_t most_replayed = 100'000;

int report_on_run(const Arguments& arguments) {
  ProgressBar bar;
  ReportOptions options;
  options.output = arguments.text("--output").value_or("");
  options.scene_folder = arguments.text("--scene-folder");
  options.assets = read_asset_folders(arguments);
  options.replay = arguments.whole("--replay", 0, most_replayed).value_or(options.replay);
  options.threads = read_threads(arguments);
  std::uint64_t calls = 0;
  options.progress = [&](std::uint64_t done, std::uint64_t total) {
    if (++calls <= total) bar.show(done, total);
    if (calls != total + 1) return;
    bar.clear();
    fmt::print(stderr, "Making some frames again, for the maps and the advice.\n");
  };
  const Report result = report(*arguments.text("DIR"), options);
  bar.clear();
  for (const std::string& finding : result.findings) fmt::print("- {}\n", printable(finding));
  if (result.findings.empty()) fmt::print("Nothing needs attention.\n");
  for (const std::string& gap : result.left_out) fmt::print("Left out: {}\n", printable(gap));
  fmt::print("Wrote {} and {}\n", printable(result.page.string()),
             printable(result.figures_file.string()));
  return exit_done;
}

}  // namespace

Command report_command() {
  return {"report",
          "Write a page on what a run placed, refused and labelled",
          "populace report out",
          {{"DIR", "", "A run's folder, finished or not", Option::Use::required},
           {"-o,--output", "PATH", "A folder, or a file that ends in .html. Default DIR"},
           {"--replay", "N", "The most frames to make again, for maps and advice. Default 100"},
           {"--scene-folder", "DIR", "Where the scene's relative paths start, if it has moved"},
           assets_option(),
           threads_option()},
          report_on_run};
}

}  // namespace populace::cli
