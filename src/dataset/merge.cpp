#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/core.h>

#include "core/files.hpp"
#include "core/text.hpp"
#include "dataset/differences.hpp"
#include "dataset/finished_frames.hpp"
#include "dataset/run_folder.hpp"
#include "dataset/run_stages.hpp"
#include "dataset/whole_file.hpp"
#include "formats/plain_text.hpp"

namespace populace {
namespace {

namespace fs = std::filesystem;
using namespace dataset;

/// The folders to join, each once. The target is the first, if it holds a run.
std::vector<fs::path> list_parts(const std::vector<fs::path>& folders, const fs::path& target) {
  std::vector<fs::path> parts;
  if (holds_run(target)) parts.push_back(target);
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    const auto is_same = [&](const fs::path& part) {
      return fs::equivalent(part, folder, ignored);
    };
    if (std::ranges::none_of(parts, is_same)) parts.push_back(folder);
  }
  return parts;
}

std::string spelled(const std::vector<Output>& outputs) {
  std::string names;
  for (const Output output : outputs) {
    names += fmt::format("{}{}", names.empty() ? "" : ",", kind_of(output).name);
  }
  return names;
}

RunRecord join_records(const std::vector<fs::path>& parts) {
  RunRecord joined = read_record(parts.front());
  const std::string first = printable(parts.front().string());
  for (const fs::path& part : std::span(parts).subspan(1)) {
    const RunRecord record = read_record(part);
    if (const std::string changes = differences(joined, record); !changes.empty()) {
      throw InputError({part.string()},
                       fmt::format("this is another run than {}; from that to this:{}\n"
                                   "Merge only the parts of one run.",
                                   first, changes));
    }
    if (record.job.outputs != joined.job.outputs) {
      throw InputError(
          {part.string()},
          fmt::format("this run wrote {}, but {} wrote {}; add what each lacks with "
                      "'run --resume --write'",
                      spelled(record.job.outputs), first, spelled(joined.job.outputs)));
    }
    joined.job.extend(record.job);
  }
  return joined;
}

void refuse_conflict(const fs::path& kept, const fs::path& other) {
  const auto content = [](const fs::path& path) {
    std::string bytes = read_file(path, largest_frame_file);
    return is_text(path) ? formats::plain_text(std::move(bytes)) : std::move(bytes);
  };
  if (content(kept) == content(other)) return;
  throw InputError(
      {other.string()},
      fmt::format("this conflicts with {}, which has other bytes; delete the wrong one",
                  printable(kept.string())));
}

/// The first part that holds something, by its place among the parts.
struct Source {
  std::uint64_t frame;
  std::size_t part;

  auto operator<=>(const Source&) const = default;
};

std::vector<Source> find_frames(const std::vector<fs::path>& parts, const Job& job,
                                const FrameFiles& files, unsigned threads) {
  std::vector<Source> copies;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (const std::uint64_t frame :
         files.finished_among(parts[part], listed_frames(parts[part], job), threads)) {
      copies.push_back({frame, part});
    }
  }
  std::sort(copies.begin(), copies.end());
  for (std::size_t i = 1; i < copies.size(); ++i) {
    if (copies[i].frame != copies[i - 1].frame) continue;
    const fs::path& kept = parts[copies[i - 1].part];
    const std::vector<std::string> paths = files.expected(kept, copies[i].frame);
    // The manifest first: it tells best what went wrong, and which other files there are.
    for (const std::string& path : std::views::reverse(paths)) {
      refuse_conflict(kept / path, parts[copies[i].part] / path);
    }
  }
  copies.erase(std::ranges::unique(copies, {}, &Source::frame).begin(), copies.end());
  return copies;
}

/// For each file that all frames refer to, the first part that holds it.
std::map<fs::path, fs::path> find_shared_files(const std::vector<fs::path>& parts) {
  std::map<fs::path, fs::path> found;
  for (const fs::path& part : parts) {
    for (const fs::path& path : listed_shared_files(part)) {
      const auto [first, is_new] = found.try_emplace(path, part);
      if (!is_new) refuse_conflict(first->second / path, part / path);
    }
  }
  return found;
}

}  // namespace

MergeSummary merge(const std::vector<fs::path>& folders, const fs::path& target,
                   const MergeOptions& options) {
  if (folders.empty() || target.empty()) {
    throw InputError("a merge needs the folders to join, and a folder for the result");
  }
  const bool is_new = !holds_run(target);
  const std::vector<fs::path> parts = list_parts(folders, target);
  RunRecord record = join_records(parts);
  refuse_foreign_files(target, record.job);
  const FrameFiles files(record.scene, record.job.outputs);
  std::vector<Source> sources = find_frames(parts, record.job, files, options.threads);
  const std::map<fs::path, fs::path> shared = find_shared_files(parts);

  std::optional<FolderWriter> writer;
  {
    const FolderLock lock(target);
    // Another writer may have come meanwhile.
    if (holds_run(target)) {
      record.job.extend(join_records({target, parts.back()}).job);
      lock.sweep(false);
    }
    writer.emplace(lock);
    store_record(lock, *writer, record);
  }
  const auto copy = [&](const fs::path& part, const fs::path& path) {
    writer->write(path, read_file(part / path, largest_frame_file));
  };
  for (const auto& [path, part] : shared) copy(part, path);

  MergeSummary summary;
  summary.kept =
      std::erase_if(sources, [&](const Source& source) { return !is_new && source.part == 0; });
  summary.copied = sources.size();
  for_each_index(sources.size(), options.threads, options.progress, [&](std::size_t index) {
    const fs::path& part = parts[sources[index].part];
    for (const std::string& path : files.expected(part, sources[index].frame)) copy(part, path);
  });
  summary.missing = record.job.frame_count() - summary.kept - summary.copied;
  if (summary.missing > 0) return summary;
  summary.missing = complete(*writer, {{record.job.first_frame, record.job.end_frame}},
                             record.job.outputs, options.threads);
  return summary;
}

}  // namespace populace
