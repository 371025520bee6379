#include "core/files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fmt/core.h>

#include "core/confinement.hpp"
#include "core/pending_file.hpp"
#include "populace/error.hpp"

namespace populace {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

}  // namespace

std::string read_file(const std::filesystem::path& path, std::uint64_t limit) {
  require_readable(path);
  const Location where{path.string()};
  const auto refuse_above_limit = [&](std::uint64_t size) {
    if (size <= limit) return;
    throw InputError(where, fmt::format("the file is above the limit of {} MiB", limit / mebibyte));
  };

  const std::unique_ptr<std::FILE, Close> file(std::fopen(path.c_str(), "rbe"));
  if (!file) throw InputError(where, "cannot read the file: " + last_error());
  std::string bytes;
  std::error_code no_size;  // Pipes have none.
  if (const std::uint64_t size = std::filesystem::file_size(path, no_size); !no_size) {
    refuse_above_limit(size);
    bytes.reserve(size);
  }
  std::array<char, 1U << 16U> block;
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    refuse_above_limit(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0)
    throw InputError(where, "cannot read the file: " + last_error());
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
