#include "dataset/folder_writer.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <random>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/files.hpp"
#include "core/hash.hpp"
#include "dataset/run_folder.hpp"

namespace populace::dataset {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view lock_name = "lock";
constexpr std::string_view writer_prefix = "writer-";

/// For writing, which locks on NFS need.
int open_lock(const fs::path& path) {
  return open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
}

[[noreturn]] void fail_to_write_in(const fs::path& folder, int error) {
  throw RunError(fmt::format("{}: cannot write in the folder: {}", folder.string(),
                             std::generic_category().message(error)));
}

bool is_named(int descriptor, const fs::path& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

std::string prefix_of_this_machine() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return fmt::format("{}{}-", writer_prefix, sha256(name.data()).substr(0, 8));
}

}  // namespace

FolderLock::FolderLock(fs::path folder) : folder_(std::move(folder)) {
  make_folder(folder_);
  const fs::path path = folder_ / scratch_folder / lock_name;
  // The last holder removes the file and perhaps its folder, so each step may have to be repeated.
  for (int vanished = 0;;) {
    if (mkdir(path.parent_path().c_str(), 0777) != 0 && errno != EEXIST) {
      fail_to_write_in(folder_, errno);
    }
    const int descriptor = open_lock(path);
    if (descriptor < 0 && (errno != ENOENT || ++vanished > 1000)) fail_to_write_in(folder_, errno);
    file_.reset(descriptor);
    if (descriptor < 0) continue;
    const bool is_locked = flock(descriptor, LOCK_EX) == 0;
    if (is_locked ? is_named(descriptor, path) : errno != EINTR && errno != ESTALE) return;
  }
}

FolderLock::~FolderLock() {
  std::error_code ignored;  // A folder that holds anything stays.
  fs::remove(folder_ / scratch_folder / lock_name, ignored);
  file_.reset();
  rmdir((folder_ / scratch_folder).c_str());
}

void FolderLock::sweep(bool is_complete) const {
  const std::string prefix = is_complete ? std::string(writer_prefix) : prefix_of_this_machine();
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder_ / scratch_folder, ignored)) {
    if (!entry.path().filename().string().starts_with(prefix)) continue;
    Descriptor sign_of_life;
    sign_of_life.reset(open_lock(entry.path() / lock_name));
    if (flock(sign_of_life.number, LOCK_EX | LOCK_NB) != 0) continue;
    sign_of_life.reset();
    fs::remove_all(entry.path(), ignored);
  }
}

bool FolderLock::has_writers() const {
  std::error_code ignored;
  return std::ranges::any_of(fs::directory_iterator(folder_ / scratch_folder, ignored),
                             [](const auto& entry) {
                               return entry.path().filename().string().starts_with(writer_prefix);
                             });
}

FolderWriter::FolderWriter(const FolderLock& lock) : folder_(lock.folder()) {
  // Not the process's number, which containers share.
  std::random_device entropy;
  scratch_ = folder_ / scratch_folder /
             fmt::format("{}{:08x}{:08x}", prefix_of_this_machine(), entropy(), entropy());
  if (mkdir(scratch_.c_str(), 0777) != 0) fail_to_write_in(folder_, errno);
  const int descriptor = open_lock(scratch_ / lock_name);
  if (descriptor < 0) {
    const int error = errno;
    rmdir(scratch_.c_str());
    fail_to_write_in(folder_, error);
  }
  sign_of_life_.reset(descriptor);
  flock(descriptor, LOCK_EX | LOCK_NB);
}

FolderWriter::~FolderWriter() {
  sign_of_life_.reset();
  std::error_code ignored;
  fs::remove_all(scratch_, ignored);
  rmdir(scratch_.parent_path().c_str());
}

fs::path FolderWriter::scratch() const {
  const fs::path own = scratch_ / std::to_string(gettid());
  if (access(own.c_str(), F_OK) != 0) make_folder(own);
  return own;
}

void FolderWriter::write(const fs::path& path, std::string_view bytes) const {
  const fs::path file = folder_ / path;
  std::error_code absent;
  const std::uintmax_t size = fs::file_size(file, absent);
  if (!absent && size == bytes.size() && read_file(file, size) == bytes) return;
  if (access(file.parent_path().c_str(), F_OK) != 0) make_folder(file.parent_path());
  write_file(file, bytes, scratch());
}

}  // namespace populace::dataset
