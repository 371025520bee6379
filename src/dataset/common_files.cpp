#include "dataset/common_files.hpp"

#include <fstream>
#include <map>

#include <fmt/core.h>

#include "dataset/finished_frames.hpp"
#include "dataset/run_folder.hpp"
#include "dataset/whole_file.hpp"
#include "formats/plain_text.hpp"
#include "formats/usd.hpp"
#include "frame/run_files.hpp"

namespace populace::dataset {
namespace {

namespace fs = std::filesystem;

/// Compares a file with bytes that come in pieces. Text counts as formats::plain_text gives it.
class Comparison {
 public:
  explicit Comparison(const fs::path& path)
      : file_(path, std::ios::binary), is_text_(is_text(path)) {
    std::string start(formats::byte_order_mark.size(), '\0');
    if (file_.read(start.data(), start.size()) && start == formats::byte_order_mark) return;
    file_.clear();
    file_.seekg(0);
  }

  void expect(std::string_view piece) {
    while (is_equal_ && !piece.empty()) {
      std::string found(piece.size(), '\0');
      is_equal_ = static_cast<bool>(file_.read(found.data(), found.size()));
      if (is_text_) std::erase(found, '\r');
      is_equal_ = is_equal_ && piece.starts_with(found);
      piece.remove_prefix(found.size());
    }
  }

  /// Whether the file held just those bytes.
  bool is_equal() { return is_equal_ && file_.peek() == EOF; }

 private:
  std::ifstream file_;
  bool is_text_;
  bool is_equal_ = true;
};

/// By path: whether the file is what this version makes.
using Verdicts = std::map<fs::path, bool>;

Verdicts make_again(const fs::path& folder, const RecordedRun& run) {
  // The contact sheet's bytes depend on the fonts and the compressor that we were built with.
  std::vector<Output> outputs = run.job.outputs;
  std::erase(outputs, Output::preview);
  std::map<std::string_view, Comparison> files;
  frame::write_run_files(run.scene.description, outputs, folder, run.job.first_frame,
                         run.job.end_frame, [&](std::string_view name, std::string_view piece) {
                           files.try_emplace(name, folder / name).first->second.expect(piece);
                         });
  Verdicts verdicts;
  for (auto& [name, file] : files) verdicts[name] = file.is_equal();
  if (!frame::has(outputs, Output::usd)) return verdicts;
  const formats::UsdWriter usd(run.scene);
  for (const auto& [name, bytes] : usd.shared_files()) {
    const fs::path path = fs::path(kind_of(Output::usd).folder) / name;
    Comparison file(folder / path);
    file.expect(bytes);
    verdicts[path] = file.is_equal();
  }
  return verdicts;
}

}  // namespace

std::vector<Fault> check_common_files(const fs::path& folder, const RecordedRun& run) {
  Verdicts verdicts;
  if (run.is_of_this_version) {
    verdicts = make_again(folder, run);
  } else {
    for (const fs::path& path : listed_shared_files(folder)) verdicts[path] = true;
  }
  for (const std::string_view name : frame::run_file_names(run.job.outputs)) {
    verdicts.try_emplace(name, true);
  }
  std::vector<Fault> faults;
  for (const auto& [path, is_equal] : verdicts) {
    std::string problem(flaw_of(folder / path));
    if (problem.empty() && is_equal) continue;
    std::error_code ignored;
    const std::string remedy = fmt::format(
        "; {}run again with --resume", fs::exists(folder / path, ignored) ? "delete it, and " : "");
    if (problem.empty()) problem = "is not what the run gives";
    // Only the version that began a run goes on with it.
    if (run.is_of_this_version) problem += remedy;
    faults.push_back({std::nullopt, "files", {}, fmt::format("{} {}", path.string(), problem)});
  }
  return faults;
}

}  // namespace populace::dataset
