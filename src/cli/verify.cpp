#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/progress_bar.hpp"
#include "core/text.hpp"
#include "populace/dataset.hpp"

namespace populace::cli {
namespace {

void print_fault(const Fault& fault) {
  std::string ids;
  for (const std::uint64_t id : fault.ids)
    ids += fmt::format("{}{}", ids.empty() ? "" : " and ", id);
  if (!ids.empty()) ids.insert(0, fault.ids.size() == 1 ? ", id " : ", ids ");
  const std::string where = fault.frame ? fmt::format("frame {}", *fault.frame) : "the whole run";
  fmt::print("{}{}: {}: {}\n", where, ids, fault.rule, printable(fault.message));
}

int verify_run(const Arguments& arguments) {
  ProgressBar bar;
  const Verification result =
      verify(*arguments.text("DIR"),
             {arguments.text("--scene-folder"), read_threads(arguments),
              [&](std::uint64_t done, std::uint64_t total) { bar.show(done, total); },
              read_asset_folders(arguments)});
  bar.clear();
  for (const Fault& fault : result.faults) print_fault(fault);
  fmt::print("Checked {} in {}: {}.\n", counted(result.placements, "placement"),
             counted(result.frames, "frame"),
             result.fault_count == 0 ? "no faults" : counted(result.fault_count, "fault"));
  return result.fault_count == 0 ? exit_done : exit_failed;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check a run's placements and files again, with separate code",
          "populace verify out",
          {{"DIR", "", "A run's folder", Option::Use::required},
           {"--scene-folder", "DIR", "Where the scene's relative paths start, if it has moved"},
           {"--assets", "DIR", "A MakeHuman folder, if the run's has moved", Option::Use::repeated},
           threads_option()},
          verify_run};
}

}  // namespace populace::cli
