#include "core/installation.hpp"

#include <dlfcn.h>
#include <link.h>

namespace populace {
namespace {

namespace fs = std::filesystem;

/// The folder of the program or shared library that holds this code.
fs::path own_folder() {
  static const char mark = 0;
  Dl_info symbol{};
  void* module = nullptr;
  dladdr1(&mark, &symbol, &module, RTLD_DL_LINKMAP);
  // The loader gives the program itself no name.
  const char* name = module == nullptr ? "" : static_cast<const link_map*>(module)->l_name;
  std::error_code gone;
  return fs::canonical(*name == '\0' ? "/proc/self/exe" : name, gone).parent_path();
}

// Taken at the start, since the loader's name may be relative to a working folder that changes.
const fs::path home = own_folder();

}  // namespace

std::optional<fs::path> find_installed(const fs::path& file) {
  // A build folder and the Python package are prefixes themselves; bin and lib lie in one.
  for (const fs::path& prefix : {home, home.parent_path()}) {
    std::error_code unreadable;
    if (!prefix.empty() && fs::exists(prefix / file, unreadable)) return prefix / file;
  }
  return std::nullopt;
}

}  // namespace populace
