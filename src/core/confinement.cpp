#include "core/confinement.hpp"

#include <algorithm>
#include <optional>

#include "core/text.hpp"
#include "populace/error.hpp"

namespace populace {
namespace {

namespace fs = std::filesystem;

/// With absolute paths, and each library both as it was named and without links.
std::optional<Confinement> limits;

bool starts_with(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// Absolute, with no "." and no final slash. ".." stays, since it may follow a link.
fs::path as_named(const fs::path& path) {
  std::error_code error;
  fs::path result;
  for (const fs::path& step : fs::absolute(path, error)) {
    if (!step.empty() && step != ".") result /= step;
  }
  return result;
}

bool lies_under(const fs::path& path, const fs::path& library) {
  const auto [end, rest] = std::ranges::mismatch(library, path);
  return end == library.end() && std::find(rest, path.end(), "..") == path.end();
}

std::string outside() { return "this is outside " + printable(limits->folder.string()); }

}  // namespace

fs::path without_links(const fs::path& path) {
  if (path.native().find('\0') != std::string::npos) return {};
  std::error_code error;
  // Twice, since "missing/../link" comes back from the first as "link".
  return fs::weakly_canonical(fs::weakly_canonical(fs::absolute(path, error), error), error);
}

void confine_files(const Confinement& confinement) {
  limits = {fs::canonical(confinement.folder), {}, confinement.advice};
  for (const fs::path& library : confinement.libraries) {
    limits->libraries.insert(limits->libraries.end(), {as_named(library), fs::canonical(library)});
  }
}

bool is_readable(const fs::path& path) {
  if (!limits) return true;
  const fs::path real = without_links(path);
  if (real.empty()) return false;
  return starts_with(real, limits->folder) ||
         std::ranges::any_of(limits->libraries, [&](const fs::path& library) {
           return starts_with(real, library) || lies_under(as_named(path), library);
         });
}

void require_readable(const fs::path& path) {
  if (is_readable(path)) return;
  throw InputError({printable(path.string())}, outside() + "; " + limits->advice);
}

void require_writable(const fs::path& path) {
  if (!limits) return;
  const Location where{printable(path.string())};
  const fs::path real = without_links(path);
  if (!starts_with(real, limits->folder)) {
    throw InputError(where, outside() + "; choose a place in that folder");
  }
  for (const fs::path& library : limits->libraries) {
    if (starts_with(real, library) && !starts_with(limits->folder, library)) {
      throw InputError(where, "this is in a library, which is only read; choose another place");
    }
  }
}

}  // namespace populace
