#include "dataset/run_stages.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/document.hpp"
#include "core/files.hpp"
#include "core/pending_file.hpp"
#include "dataset/finished_frames.hpp"
#include "dataset/run_folder.hpp"
#include "dataset/whole_file.hpp"
#include "frame/run_files.hpp"

namespace populace::dataset {
namespace {

namespace fs = std::filesystem;

/// The names of the files and folders that a run writes beside run.json.
std::vector<std::string_view> top_level_names(const Job& job) {
  std::vector<std::string_view> names = frame::output_folders(job.outputs);
  for (const std::string_view name : frame::run_file_names(job.outputs)) names.push_back(name);
  return names;
}

void write_missing_run_files(const FolderWriter& writer, const RunRecord& record) {
  const Job& job = record.job;
  std::map<std::string_view, PendingFile> files;
  // Only making a list again tells whether it has been emptied, or has no image to name.
  std::set<std::string_view> rightly_empty;
  for (const std::string_view name : frame::run_file_names(job.outputs)) {
    const fs::path path = writer.folder() / name;
    std::error_code absent;
    if (!is_whole(path)) {
      files.try_emplace(name, path, writer.scratch());
    } else if (fs::file_size(path, absent) == 0) {
      files.try_emplace(name, path, writer.scratch());
      rightly_empty.insert(name);
    }
  }
  if (files.empty()) return;
  const auto append = [&](std::string_view name, std::string_view piece) {
    if (const auto file = files.find(name); file != files.end()) file->second.append(piece);
    if (!piece.empty()) rightly_empty.erase(name);
  };
  try {
    frame::write_run_files(record.scene, job.outputs, writer.folder(), job.first_frame,
                           job.end_frame, append);
  } catch (const InputError& error) {
    throw RunError(std::string(error.what()) + "; delete that file to have it made again");
  }
  for (auto& [name, file] : files) {
    if (rightly_empty.contains(name)) continue;
    file.synchronize();
    file.finish();
  }
}

}  // namespace

void refuse_foreign_files(const fs::path& folder, const Job& job) {
  std::error_code ignored;
  if (fs::exists(folder, ignored) && !fs::is_directory(folder, ignored)) {
    throw InputError({folder.string()}, "this is a file; name a folder for the run");
  }
  const auto own = top_level_names(holds_run(folder) ? read_record(folder).job : Job());
  for (const std::string_view name : top_level_names(job)) {
    const fs::path used = folder / name;
    if (std::ranges::count(own, name) > 0 || !fs::exists(used, ignored)) continue;
    const bool is_folder = fs::is_directory(used, ignored);
    if (is_folder && fs::is_empty(used, ignored)) continue;
    throw InputError({used.string()},
                     std::string(is_folder ? "the run would write among these files"
                                           : "the run would replace this file") +
                         "; choose another folder");
  }
}

void store_record(const FolderLock& lock, const FolderWriter& writer, const RunRecord& record) {
  const fs::path path = lock.folder() / record_file;
  const std::string text = write_record(record, lock.folder());
  if (holds_run(lock.folder())) {
    if (read_file(path, largest_document) == text) return;
    if (const Job before = read_record(lock.folder()).job; before != record.job) {
      for (const std::string_view name : frame::run_file_names(before.outputs)) {
        fs::remove(lock.folder() / name);
      }
    }
  }
  PendingFile file(path, writer.scratch());
  file.append(text);
  file.synchronize();
  file.finish();
}

std::uint64_t complete(const FolderWriter& writer, const FrameSet& finished,
                       const std::vector<Output>& outputs, unsigned threads) {
  const FolderLock lock(writer.folder());
  // Another writer may have extended the run meanwhile.
  const RunRecord record = read_record(lock.folder());
  Frames doubtful = listed_frames(lock.folder(), record.job);
  const std::uint64_t unlisted = record.job.frame_count() - doubtful.size();
  if (unlisted > 0) return unlisted;
  if (record.job.outputs == outputs) {
    std::erase_if(doubtful, [&](std::uint64_t frame) { return finished.contains(frame); });
  }
  const FrameFiles files(record.scene, record.job.outputs);
  const std::uint64_t unfinished =
      doubtful.size() - files.finished_among(lock.folder(), doubtful, threads).size();
  if (unfinished > 0) return unfinished;
  lock.sweep(true);
  write_missing_run_files(writer, record);
  return 0;
}

void abandon(const fs::path& folder, const Job& job) {
  if (!listed_frames(folder, {0, 0, most_frames, {}}).empty()) return;
  std::optional<FolderLock> lock;
  try {
    lock.emplace(folder);
  } catch (const RunError&) {  // NOLINT(bugprone-empty-catch)
    // A full disk has no room for a lock, and most needs the room back.
  }
  if (lock && lock->has_writers()) return;
  std::error_code ignored;
  for (const std::string_view name : top_level_names(job)) {
    // A link to another disk is the user's own.
    if (!fs::is_symlink(folder / name, ignored)) fs::remove_all(folder / name, ignored);
  }
  fs::remove(folder / record_file, ignored);
}

}  // namespace populace::dataset
