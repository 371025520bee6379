// populace-import FORMAT SECONDS BYTES: reads a mesh file from standard input, within
// those limits of processor time and memory, and writes an imported::Scene to standard output.
// Assimp can hang or crash on a damaged file, so it is kept in a process of its own.

#include <cstdio>
#include <stdexcept>

#include <sys/resource.h>

#include "assets/importer/assimp_scene.hpp"
#include "assets/importer/ply_scene.hpp"
#include "assets/importer/whole_files.hpp"
#include "assets/limits.hpp"
#include "assets/words.hpp"

namespace populace::imported {
namespace {

/// Writes the answer, for `transfer`.
struct Encoder {
  static void bytes(const void* address, std::size_t size) {
    fwrite_unlocked(address, 1, size, stdout);
  }
  static void size(const auto& list) {
    const std::uint64_t count = list.size();
    bytes(&count, sizeof count);
  }
};

void lower_limit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(limit.rlim_cur, value);
  setrlimit(resource, &limit);
}

Scene read_input(const std::string& format) {
  std::string bytes = read_file("/dev/stdin", largest_mesh_file);
  if (format == "ply") return read_ply(bytes);
  if (format == "stl") bytes = whole_stl(bytes);
  if (format == "fbx") bytes = whole_fbx(bytes);
  return read_with_assimp(bytes, format);
}

}  // namespace
}  // namespace populace::imported

int main(int argument_count, char** arguments) {
  using namespace populace;
  using namespace populace::imported;
  if (argument_count != 4) {
    std::fputs("This program is part of Populace, which runs it. Try: populace inspect MESH\n",
               stderr);
    return 1;
  }
  lower_limit(RLIMIT_CORE, 0);
  lower_limit(RLIMIT_CPU, to_number<rlim_t>(arguments[2]).value_or(0));
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)  // These reserve terabytes.
  lower_limit(RLIMIT_AS, to_number<rlim_t>(arguments[3]).value_or(0));
#endif
  try {
    Scene scene = read_input(arguments[1]);
    Encoder encoder;
    Encoder::bytes(signature.data(), signature.size());
    transfer(encoder, scene);
    return std::fflush(stdout) == 0 ? 0 : 1;
  } catch (const std::bad_alloc&) {
    std::fputs(
        "the import reached its limit of memory; the file may be damaged, or else export it as GLB",
        stdout);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stdout);
  }
  return status_refused;
}
