#include "core/pending_file.hpp"

#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include "core/confinement.hpp"
#include "populace/error.hpp"

namespace populace {
namespace {

std::string scratch_name() {
  static std::atomic<std::uint64_t> serial = 0;
  return fmt::format(".{}-{}.part", getpid(), serial++);
}

}  // namespace

PendingFile::PendingFile(std::filesystem::path path, const std::filesystem::path& scratch_folder)
    : path_(std::move(path)),
      scratch_((scratch_folder.empty() ? path_.parent_path() : scratch_folder) / scratch_name()) {
  require_writable(path_);
  require_writable(scratch_);
  file_ = std::fopen(scratch_.c_str(), "wbe");
  if (file_ == nullptr) fail();
}

PendingFile::~PendingFile() {
  if (file_ != nullptr) std::fclose(file_);
  if (!scratch_.empty()) std::remove(scratch_.c_str());
}

void PendingFile::append(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void PendingFile::synchronize() {
  if (std::fflush(file_) != 0 || (fsync(fileno(file_)) != 0 && errno != EINVAL)) fail();
}

void PendingFile::finish() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  if (std::rename(scratch_.c_str(), path_.c_str()) != 0) fail();
  scratch_.clear();
}

void PendingFile::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw RunError(fmt::format("{}: cannot write the file: {}", path_.string(), cause));
}

}  // namespace populace
