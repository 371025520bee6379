#include "studio/file_routes.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

#include "core/confinement.hpp"
#include "core/hash.hpp"
#include "core/json_writer.hpp"
#include "core/named_files.hpp"
#include "core/pending_file.hpp"
#include "core/text.hpp"

namespace populace::studio {
namespace {

namespace fs = std::filesystem;

/// Half of a request, which leaves room for JSON's escapes.
constexpr std::uint64_t largest_text = 4 * mebibyte;
constexpr std::size_t most_listed = 2'000;
constexpr std::size_t most_visited = 50'000;

bool has_extension(const fs::path& path, const std::vector<std::string>& extensions) {
  const std::string extension = ascii_lower(path.extension().string());
  return !extension.empty() && std::ranges::count(extensions, extension.substr(1)) > 0;
}

/// Nearest first. Leaves out what is hidden, and runs, which hold many files and no inputs.
std::vector<std::string> list_files(const std::vector<std::string>& extensions) {
  std::vector<std::string> names;
  std::size_t visited = 0;
  for (std::deque<fs::path> folders{"."}; !folders.empty(); folders.pop_front()) {
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator entry(folders.front(), error), end;
         !error && entry != end && ++visited < most_visited; entry.increment(error)) {
      if (!entry->path().filename().string().starts_with('.')) entries.push_back(*entry);
    }
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) {
      if (entry.is_directory(error) && !entry.is_symlink(error)) {
        if (!fs::exists(entry.path() / "run.json", error)) folders.push_back(entry);
      } else if (has_extension(entry, extensions) && is_readable(entry)) {
        names.push_back(entry.path().lexically_normal().string());
        if (names.size() == most_listed) return names;
      }
    }
  }
  return names;
}

/// None for a file that is not there.
std::optional<std::string> read_text(const fs::path& name) {
  require_readable(name);
  require_document_name(name);
  const fs::path path = without_links(name);  // Where saving would write.
  if (std::error_code error; !fs::exists(path, error)) return std::nullopt;
  require_file(path);
  return read_file(path, largest_text);
}

/// What the page gives back when it saves, to show which text it started from.
std::string stamp_of(const std::optional<std::string>& text) { return text ? sha256(*text) : ""; }

Reply read_document(const Field& request) {
  const std::string name = request.get("name").text();
  const std::optional<std::string> text = read_text(name);
  if (text && valid_utf8(*text) != *text) {
    throw InputError({name}, "this is not UTF-8 text; save it as UTF-8");
  }
  JsonWriter json;
  json.begin_object().field("text", text.value_or("")).field("stamp", stamp_of(text));
  return {json.end().take()};
}

/// Through links, and with the permissions that the file had.
void replace_text(const fs::path& name, const std::string& text) {
  const fs::path path = without_links(name);
  const fs::file_status before = fs::status(path);
  if (fs::exists(before) && (before.permissions() & fs::perms::owner_write) == fs::perms::none) {
    throw InputError({name.string()}, "the file is read-only; save under another name");
  }
  make_folder(path.parent_path());
  PendingFile file(path);
  file.append(text);
  file.synchronize();
  file.finish();
  if (fs::exists(before)) fs::permissions(path, before.permissions());
}

Reply save_document(const Field& request) {
  const std::string name = request.get("name").text();
  const std::string text = request.get("text").text();
  require_writable(name);
  if (text.size() > largest_text) {
    throw InputError({name}, "the text is above the studio's limit of " +
                                 std::to_string(largest_text / mebibyte) + " MiB");
  }

  static std::mutex saving;
  const std::lock_guard one_at_a_time(saving);
  const std::string stamp = stamp_of(read_text(name));
  JsonWriter json;
  if (!stamp.empty() && stamp != request.get("stamp").text()) {
    json.begin_object().field("error", name + " has changed on disk").field("stamp", stamp);
    return {.body = json.end().take(), .status = 409};
  }
  replace_text(name, text);
  return {json.begin_object().field("stamp", sha256(text)).end().take()};
}

}  // namespace

void require_document_name(const fs::path& name) {
  if (has_extension(name, {"yaml", "yml", "json"})) return;
  throw InputError({printable(name.string())}, "expected a name that ends in .yaml, .yml or .json");
}

void add_file_routes(Routes& routes) {
  routes.get("/api/files", [](const Field& request) {
    return Reply{
        JsonWriter().list(list_files(split_list(request.get("extensions").text()))).take()};
  });
  routes.get("/api/file", read_document);
  routes.post("/api/save", save_document);
}

}  // namespace populace::studio
