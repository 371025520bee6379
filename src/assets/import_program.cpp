#include "assets/import_program.hpp"

#include <cstring>

#include <fmt/core.h>

#include "assets/child_process.hpp"
#include "assets/limits.hpp"
#include "core/installation.hpp"
#include "core/text.hpp"

namespace populace::imported {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view program_name = "populace-import";

/// Assimp calls libm, which picks its code by the processor. This gives every x86-64 the same.
constexpr const char* plain_libm = "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX,-AVX2,-FMA,-FMA4";

fs::path find_program() {
  const fs::path place = fs::path("lib/populace") / program_name;
  if (const auto found = find_installed(place)) return *found;
  throw RunError(
      fmt::format("FBX, COLLADA, PLY and STL files need the program {}, which was not found; keep "
                  "it as {} in the folder that Populace is installed in",
                  program_name, place.string()));
}

/// Reads the program's answer, for `transfer`.
struct Decoder {
  const MeshSource& source;
  std::string_view rest;

  void require(bool holds) const {
    if (!holds) source.fail("the file is damaged: the importer's answer for it makes no sense");
  }
  void bytes(void* address, std::size_t size) {
    require(size <= rest.size());
    std::memcpy(address, rest.data(), size);
    rest.remove_prefix(size);
  }
  void size(auto& list) {
    std::uint64_t count = 0;
    bytes(&count, sizeof count);
    using Item = std::remove_reference_t<decltype(list[0])>;
    require(count <=
            rest.size() / (std::is_trivially_copyable_v<Item> ? sizeof(Item) : sizeof count));
    list.resize(count);
  }
};

}  // namespace

Scene run_importer(const MeshSource& source, std::string_view bytes, const std::string& format) {
  const std::uint64_t seconds =
      import_seconds + import_seconds_per_mebibyte * bytes.size() / mebibyte;
  const std::uint64_t memory = import_memory + import_memory_per_byte * bytes.size();
  // The program limits its own processor time. The clock allows for a busy machine.
  const ChildResult result = run_child({find_program(),
                                        {format, std::to_string(seconds), std::to_string(memory)},
                                        plain_libm,
                                        bytes,
                                        std::chrono::seconds(10 * seconds),
                                        memory});
  if (result.end == ChildResult::End::above_limit) {
    source.fail(
        fmt::format("the import was stopped at its limit of {} seconds; the file may be "
                    "damaged, or else export it as GLB",
                    seconds));
  }
  if (result.end == ChildResult::End::crashed) {
    source.fail("the importer crashed on this file; it may be damaged, or else export it as GLB");
  }
  if (result.status == status_refused) source.fail(printable(result.output.substr(0, 400)));
  if (result.status != 0 || !result.output.starts_with(signature)) {
    throw RunError(fmt::format("{} did not run as it should (exit status {}); build it again",
                               program_name, result.status));
  }
  Decoder decoder{source, std::string_view(result.output).substr(signature.size())};
  Scene scene;
  transfer(decoder, scene);
  decoder.require(decoder.rest.empty());
  return scene;
}

}  // namespace populace::imported
