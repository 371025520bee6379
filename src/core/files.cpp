#include "core/files.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/confinement.hpp"
#include "core/descriptor.hpp"
#include "core/pending_file.hpp"
#include "populace/error.hpp"

namespace populace {
namespace {

[[noreturn]] void cannot_read(const Location& where) {
  const std::string cause = std::generic_category().message(errno);
  throw InputError(where, "cannot read the file: " + cause);
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::uint64_t limit) {
  require_readable(path);
  const Location where{path.string()};
  const auto refuse_above_limit = [&](std::uint64_t size) {
    if (size <= limit) return;
    throw InputError(where, fmt::format("the file is above the limit of {} MiB", limit / mebibyte));
  };

  // Opening a pipe would otherwise wait for a writer, for ever.
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK));
  struct stat status {};
  if (file.number < 0 || fstat(file.number, &status) != 0 || fcntl(file.number, F_SETFL, 0) != 0) {
    cannot_read(where);
  }
  if (S_ISDIR(status.st_mode)) throw InputError(where, "this is a folder; name a file");
  const bool is_pipe = S_ISFIFO(status.st_mode);
  if (!is_pipe && !S_ISREG(status.st_mode))
    throw InputError(where, "this is a device; name a file");
  refuse_above_limit(status.st_size);

  std::string bytes;
  bytes.reserve(status.st_size);
  std::array<char, 1U << 16U> block;
  while (const ssize_t count = read(file.number, block.data(), block.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) cannot_read(where);
    refuse_above_limit(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (is_pipe && bytes.empty()) {
    throw InputError(where, "this is a pipe, and nothing was written to it");
  }
  return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view bytes,
                const std::filesystem::path& scratch_folder) {
  PendingFile file(path, scratch_folder);
  file.append(bytes);
  file.finish();
}

void make_folder(const std::filesystem::path& path) {
  require_writable(path);
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) {
    throw RunError(fmt::format("{}: cannot make the folder: {}", path.string(), error.message()));
  }
}

}  // namespace populace
