#pragma once

#include <filesystem>
#include <string_view>

#include "core/descriptor.hpp"

// Lets several processes, on one machine or many, write one run's folder.
namespace populace::dataset {

/// Held while run.json or the files of the whole run are read to be changed. The system frees it
/// when its holder is killed. On a file system without locks it holds nobody back.
class FolderLock {
 public:
  /// Makes the folder if it is missing, and waits. Throws RunError.
  explicit FolderLock(std::filesystem::path folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// Removes the unfinished files of writers that have died. Locks may not reach other machines, so
  /// those machines' files are left until the run is complete.
  void sweep(bool is_complete) const;
  [[nodiscard]] bool has_writers() const;

 private:
  std::filesystem::path folder_;
  Descriptor file_;
};

/// Writes files that are never seen half-written, through a scratch folder of its own.
/// Threads may share it. Throws RunError.
class FolderWriter {
 public:
  /// The lock need not outlive the writer.
  explicit FolderWriter(const FolderLock& lock);
  ~FolderWriter();
  FolderWriter(const FolderWriter&) = delete;
  FolderWriter& operator=(const FolderWriter&) = delete;

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// The calling thread's own: threads that share a folder would wait for each other.
  [[nodiscard]] std::filesystem::path scratch() const;

  /// `path` starts from the run's folder. A file that holds these bytes already is left untouched.
  void write(const std::filesystem::path& path, std::string_view bytes) const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path scratch_;
  Descriptor sign_of_life_;  ///< A locked file.
};

}  // namespace populace::dataset
