#include "assets/makehuman_folders.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <sstream>

#include <fmt/format.h>

#include "assets/makehuman_library.hpp"
#include "core/field.hpp"
#include "core/format_version.hpp"
#include "core/json_writer.hpp"
#include "core/text.hpp"

namespace populace::makehuman {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view format_name = "populace.assets";
constexpr unsigned format_version = 1;
constexpr const char* folders_variable = "POPULACE_ASSETS";

fs::path variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// Empty when `folder` is.
fs::path within(const fs::path& folder, const char* inner) {
  return folder.empty() ? folder : folder / inner;
}

fs::path config_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }
fs::path setting_file() { return within(config_folder(), "populace/assets.json"); }
fs::path own_folder() {
  return within(user_folder("XDG_DATA_HOME", ".local/share"), "populace/assets");
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

std::vector<fs::path> read_setting(const fs::path& file) {
  const Document document = load_document(file);
  const Field root(document);
  check_version(root, format_version);
  root.allow_keys({"format", "version", "folders"});
  std::vector<fs::path> folders;
  for (const Field& item : root.get("folders").items()) {
    if (is_there(folders.emplace_back(file.parent_path() / item.text()))) continue;
    item.fail(fmt::format("there is no folder {}; restore it, or run 'populace assets --forget'",
                          quote(item.text())));
  }
  return folders;
}

/// MPFB's own data and its user's, in the newest Blender that has it.
std::vector<fs::path> find_mpfb(const fs::path& blender) {
  std::vector<fs::path> versions;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(blender, error)) versions.push_back(entry.path());
  std::ranges::sort(versions, [](const fs::path& a, const fs::path& b) {
    return strverscmp(a.c_str(), b.c_str()) > 0;
  });
  constexpr auto layouts = std::to_array<std::array<const char*, 2>>(
      {{"extensions/blender_org/mpfb/data", "extensions/.user/blender_org/mpfb/data"},
       {"extensions/user_default/mpfb/data", "extensions/.user/user_default/mpfb/data"},
       {"scripts/addons/mpfb/data", "mpfb/data"}});
  for (const fs::path& version : versions) {
    for (const auto& [own, user] : layouts) {
      if (is_there(version / own)) return {version / own, version / user};
    }
  }
  return {};
}

/// In MPFB's order: its own data, MakeHuman's user's, and its user's.
std::vector<fs::path> usual_folders() {
  const fs::path home = variable("HOME");
  std::vector<fs::path> folders = find_mpfb(within(config_folder(), "blender"));
  if (folders.empty()) {
    folders = find_mpfb(within(home, ".var/app/org.blender.Blender/config/blender"));
  }
  folders.insert(
      folders.begin() + (folders.empty() ? 0 : 1),
      {within(home, "makehuman/v1py3/data"), within(home, "Documents/makehuman/v1py3/data")});
  std::erase_if(folders, std::not_fn(is_there));
  return folders;
}

FolderChoice named_folders(std::span<const fs::path> given) {
  if (!given.empty()) return {{given.begin(), given.end()}, "--assets", true};
  const char* list = std::getenv(folders_variable);
  if (list == nullptr) return {};
  FolderChoice choice{{}, folders_variable, true};
  std::istringstream names(list);
  for (std::string name; std::getline(names, name, ':');) {
    if (!name.empty()) choice.folders.emplace_back(name);
  }
  return choice;
}

}  // namespace

fs::path user_folder(const char* name, const char* usual) {
  const fs::path folder = variable(name);
  return folder.is_absolute() ? folder : within(variable("HOME"), usual);
}

FolderChoice find_folders(std::span<const fs::path> given) {
  FolderChoice choice = named_folders(given);
  if (choice.is_named) return choice;
  const fs::path setting = setting_file();
  choice = is_there(setting) ? FolderChoice{read_setting(setting), setting.string()}
                             : FolderChoice{usual_folders(), "a search of the usual places"};
  if (is_there(own_folder())) choice.folders.push_back(own_folder());
  return choice;
}

std::vector<fs::path> choose_folders(std::span<const fs::path> given, Warnings& notes) {
  FolderChoice choice = find_folders(given);
  if (given.empty() && !choice.folders.empty()) {
    const std::vector<std::string> names(choice.folders.begin(), choice.folders.end());
    notes.push_back(printable(
        fmt::format("using the MakeHuman library in {}, from {}; --assets DIR names another",
                    fmt::join(names, " and "), choice.source)));
  }
  return std::move(choice.folders);
}

fs::path save_setting(std::span<const fs::path> folders) {
  fs::path file = setting_file();
  if (file.empty()) throw RunError("there is no place for the setting; set HOME");
  if (folders.empty()) {
    std::error_code error;
    fs::remove(file, error);
    if (error) throw RunError(file.string() + ": cannot remove the file: " + error.message());
    return file;
  }
  JsonWriter json;
  json.begin_object(JsonWriter::Layout::rows).field("format", format_name);
  json.field("version", format_version).key("folders").begin_list(JsonWriter::Layout::rows);
  for (const fs::path& folder : folders) json.value(fs::canonical(folder).string());
  make_folder(file.parent_path());
  write_file(file, json.end().end().take() + '\n');
  return file;
}

fs::path folder_for_packs(std::span<const fs::path> given) {
  const std::vector<fs::path> named = named_folders(given).folders;
  if (named.empty()) {
    if (own_folder().empty()) throw RunError("there is no place for the pack; give --assets DIR");
    return own_folder();
  }
  if (!is_there(named.back())) return named.back();
  const Library last({&named.back(), 1});
  return last.roots().empty() ? named.back() : last.roots().back();
}

}  // namespace populace::makehuman
