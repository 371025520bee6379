#include "assets/inputs.hpp"

#include "core/files.hpp"
#include "core/hash.hpp"

namespace populace {

std::string Inputs::read(const std::filesystem::path& path, std::uint64_t limit) {
  std::string bytes = read_file(path, limit);
  if (bytes.starts_with("version https://git-lfs")) {
    throw InputError({path.string()},
                     "this is a Git LFS pointer, not the file; run 'git lfs pull'");
  }
  hashes[path.lexically_normal()] = sha256(bytes);
  return bytes;
}

}  // namespace populace
