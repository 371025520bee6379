#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/progress_bar.hpp"
#include "core/text.hpp"
#include "populace/dataset.hpp"

namespace populace::cli {
namespace {

int merge_runs(const Arguments& arguments) {
  const std::vector<std::string> names = arguments.all("DIR");
  if (names.empty()) throw InputError("name the folders to join; see 'populace merge --help'");
  const std::string target = *arguments.text("--output");
  ProgressBar bar;
  const MergeSummary summary =
      merge({names.begin(), names.end()}, target,
            {read_threads(arguments),
             [&](std::uint64_t done, std::uint64_t total) { bar.show(done, total); }});
  bar.clear();
  fmt::print("Copied {}; {} now holds {}.\n", counted(summary.copied, "frame"), printable(target),
             with_commas(summary.copied + summary.kept));
  if (summary.missing > 0) {
    print_warnings({fmt::format(
        "the run still lacks {}; merge its other parts into this folder, or use 'run --resume'",
        counted(summary.missing, "frame"))});
  }
  return exit_done;
}

}  // namespace

Command merge_command() {
  return {"merge",
          "Join shards' folders into what one run would have written",
          "populace merge part0 part1 part2 -o data",
          {{"DIR", "", "The folders to join. They are not changed", Option::Use::repeated},
           {"-o,--output", "DIR", "A new folder, or one that holds a part of the same run",
            Option::Use::required},
           threads_option()},
          merge_runs};
}

}  // namespace populace::cli
