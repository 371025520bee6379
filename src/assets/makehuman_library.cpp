#include "assets/makehuman_library.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include <fmt/core.h>

#include "assets/makehuman_digest.hpp"
#include "assets/makehuman_lines.hpp"
#include "assets/mesh_source.hpp"
#include "core/field.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"

namespace populace::makehuman {
namespace {

namespace fs = std::filesystem;

/// Where installations keep a data folder, in the order in which MPFB searches them.
constexpr auto inner_folders =
    std::to_array<std::string_view>({"src", "mpfb", "makehuman", "v1py3", "data", "user"});
constexpr int deepest_data_folder = 3;

/// Sorted, without hidden ones.
std::vector<fs::directory_entry> list_folder(const fs::path& folder, Warnings& warnings) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (!name.starts_with('.') && name != "__MACOSX") entries.push_back(*entry);
  }
  if (error) {
    warnings.push_back(Location{folder.string()}.prefix(
        "cannot list the folder, so nothing in it is used: " + error.message()));
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

bool is_folder(const fs::directory_entry& entry) {
  std::error_code ignored;
  return entry.is_directory(ignored);
}

std::string lower_name(const fs::path& path) { return ascii_lower(path.filename().string()); }

/// Follows links. `seen` holds the folders that links have led to, so that no loop is endless.
void list_files(const fs::path& folder, std::set<fs::path>& seen, std::vector<fs::path>& files,
                Warnings& warnings) {
  for (const fs::directory_entry& entry : list_folder(folder, warnings)) {
    std::error_code error;
    if (entry.is_regular_file(error)) {
      files.push_back(entry.path());
    } else if (!is_folder(entry)) {
      warnings.push_back(Location{entry.path().string()}.prefix(
          "this is a broken link, or no ordinary file, so it is not used"));
    } else if (!entry.is_symlink(error) || seen.insert(fs::canonical(entry, error)).second) {
      list_files(entry.path(), seen, files, warnings);
    }
  }
}

void find_roots(const fs::path& folder, int depth, std::vector<fs::path>& roots,
                Warnings& warnings) {
  std::vector<fs::directory_entry> folders = list_folder(folder, warnings);
  std::erase_if(folders, std::not_fn(is_folder));
  const auto is_part = [](const fs::path& path) { return is_library_folder(lower_name(path)); };
  if (std::ranges::any_of(folders, is_part)) roots.push_back(folder);
  if (depth == deepest_data_folder) return;
  for (const std::string_view name : inner_folders) {
    for (const fs::directory_entry& inner : folders) {
      if (lower_name(inner) == name) find_roots(inner, depth + 1, roots, warnings);
    }
  }
}

/// The same for a file that was copied from macOS.
std::string asset_name(std::string_view name) { return composed(valid_utf8(name)); }

std::string material_name(const fs::path& path) {
  return asset_name((path.parent_path().filename() / path.filename()).string());
}

/// What an asset's `material` line names, found without reading its numbers.
std::string default_material(const Entry& asset, const Library& library) {
  const std::string text = read_file(asset.path, largest_text_file);
  std::string name;
  for (Lines lines(asset.path, text); lines.next();) {
    if (ascii_lower(lines.word()) == "material") name = lines.rest();
  }
  if (name.empty()) return name;
  return material_name(library.resolve(asset.path, name)
                           .value_or((asset.path.parent_path() / name).lexically_normal()));
}

bool is_on(const BodyPartSpec& part) { return part.enabled || part.mode != EyesMode::none; }

bool picks_assets(const AssetsSpec& spec) {
  return spec.skin.enabled || std::ranges::any_of(spec.bodyparts.values, is_on) ||
         std::ranges::any_of(spec.clothes.values, &ClothesSlotSpec::enabled);
}

}  // namespace

const std::string_view where_to_get_a_library =
    "install MPFB (https://extensions.blender.org/add-ons/mpfb/) and its pack 'makehuman system "
    "assets' (https://static.makehumancommunity.org/assets/assetpacks.html), or unzip both and "
    "give each folder with --assets DIR";

bool is_library_folder(std::string_view name) {
  constexpr auto others = std::to_array<std::string_view>({"3dobjs", "packs", "custom"});
  return name != name_of(Kind::rig_poses) &&
         std::ranges::count(kind_names, name) + std::ranges::count(others, name) > 0;
}

Library::Library(std::span<const fs::path> folders) {
  for (const fs::path& folder : folders) {
    std::error_code error;
    if (!fs::is_directory(folder, error)) {
      throw InputError({folder.string()}, "no such folder; name one with MakeHuman's assets");
    }
    std::vector<fs::path> found;
    // Without links and dots, so that an asset's `..` can be worked out from the text alone.
    find_roots(fs::canonical(folder), 0, found, warnings_);
    if (found.empty()) {
      warnings_.push_back(Location{folder.string()}.prefix(
          "this holds no MakeHuman assets; name the folder that holds 'targets' or 'clothes'"));
    }
    for (const fs::path& root : found) {
      if (std::ranges::count(roots_, root) == 0) add_root(root);
    }
  }
  for (std::vector<Entry>& entries : entries_) {
    std::ranges::reverse(entries);
    std::ranges::stable_sort(entries, {}, &Entry::name);
    const auto repeated = std::ranges::unique(entries, {}, &Entry::name);
    entries.erase(repeated.begin(), repeated.end());
  }
  assign_packs();
  make_catalog();
  if (!target_list_.empty()) detail_sections_ = load_detail_sections(target_list_);
}

void Library::add_root(const fs::path& root) {
  roots_.push_back(root);
  std::vector<fs::path>& files = files_.emplace_back();
  for (const fs::directory_entry& entry : list_folder(root, warnings_)) {
    const std::string folder = lower_name(entry);
    if (!is_folder(entry) || !is_library_folder(folder)) continue;
    const std::size_t first = files.size();
    std::set<fs::path> seen;
    list_files(entry.path(), seen, files, warnings_);
    for (const fs::path& path : std::span(files).subspan(first)) add_file(folder, path);
  }
  std::ranges::sort(files);
}

void Library::add_file(const std::string& folder, const fs::path& path) {
  const std::string file = lower_name(path);
  const std::string parent = lower_name(path.parent_path());
  const std::string stem = path.stem().string();
  const auto add = [&](Kind kind, const std::string& name) {
    entries_.at(static_cast<std::size_t>(kind)).push_back({asset_name(name), path, {}});
  };
  if (folder == "3dobjs") {
    if (file == "base.obj") base_mesh_ = path;
  } else if (folder == "packs") {
    if (file.ends_with(".json")) packs_.push_back(path);
  } else if (folder == "targets" || folder == "custom") {
    if (file.ends_with(".target")) add(Kind::targets, stem);
    if (file.ends_with(".target.gz")) add(Kind::targets, path.stem().stem().string());
    if (file == "target.json" && parent == "targets") target_list_ = path;
  } else if (folder == "poses") {
    if (file.ends_with(".bvh")) add(Kind::poses, stem);
    if (file.ends_with(".json")) add(Kind::rig_poses, path.parent_path().filename() / stem);
  } else if (folder == "rigs") {
    if (!file.ends_with(".json") || file.starts_with("weights.") ||
        file.ends_with(".weights.json") || parent == "rigify") {
      return;
    }
    const std::string name = file.starts_with("rig.") ? stem.substr(4) : stem;
    add(Kind::rigs, parent == "standard" ? name : "custom." + name);
  } else {
    const auto kind = static_cast<Kind>(std::ranges::find(kind_names, folder) - kind_names.begin());
    const std::string_view extension =
        kind == Kind::skins ? ".mhmat" : (kind == Kind::proxymeshes ? ".proxy" : ".mhclo");
    if (file.ends_with(extension)) add(kind, stem);
    if (file.ends_with(".mhmat")) materials_.at(static_cast<std::size_t>(kind)).push_back(path);
  }
}

void Library::assign_packs() {
  std::ranges::stable_sort(packs_, {}, [](const fs::path& path) { return path.stem().string(); });
  std::map<std::string, std::string> pack_of;
  for (const fs::path& path : packs_) {
    try {
      const Document document = load_document(path);
      for (const Field& asset : Field(document).members()) {
        pack_of[asset_name(asset.key())] = asset_name(path.stem().string());
      }
    } catch (const InputError& error) {
      warnings_.push_back(fmt::format("{}; no 'pack' filter finds this pack", error.what()));
    }
  }
  for (std::size_t kind = 0; kind <= static_cast<std::size_t>(Kind::poses); ++kind) {
    for (Entry& entry : entries_.at(kind)) {
      if (const auto pack = pack_of.find(entry.name); pack != pack_of.end()) {
        entry.pack = pack->second;
      }
    }
  }
}

void Library::make_catalog() {
  const auto candidates = [&](Kind kind) {
    std::vector<Candidate> all;
    for (const Entry& entry : entries(kind)) {
      Candidate& one = all.emplace_back(Candidate{entry.name, entry.name, entry.pack, {}, {}});
      if (kind != Kind::hair && kind != Kind::eyes) continue;
      for (const auto& material : materials_of(kind, entry)) {
        one.materials.push_back(material.first);
      }
      try {
        one.default_material = default_material(entry, *this);
      } catch (const InputError& error) {
        warnings_.emplace_back(error.what());
      }
    }
    return all;
  };
  catalog_.skins = candidates(Kind::skins);
  catalog_.clothes = candidates(Kind::clothes);
  for (const BodyPart part : get_bodypart_types()) {
    catalog_.bodyparts[part] = candidates(kind_of(part));
  }
}

const Entry* Library::find(Kind kind, std::string_view name) const {
  const std::span<const Entry> all = entries(kind);
  const auto found = std::ranges::lower_bound(all, name, {}, &Entry::name);
  return found != all.end() && found->name == name ? &*found : nullptr;
}

std::map<std::string, fs::path> Library::materials_of(Kind kind, const Entry& asset) const {
  const std::string own = '/' + lower_name(asset.path.parent_path()) + '/';
  const std::string kind_folder = fmt::format("/{}/", name_of(kind));
  std::map<std::string, fs::path> found;
  for (const fs::path& path : materials(kind)) {
    // Folders above the library's do not count, or moving it would change who is drawn.
    std::string inside = ascii_lower(path.string());
    inside.erase(0, inside.rfind(kind_folder));
    if (inside.find(own) != std::string::npos ||
        (kind == Kind::eyes && inside.find("/materials/") != std::string::npos)) {
      found[material_name(path)] = path;
    }
  }
  return found;
}

std::optional<fs::path> Library::resolve(const fs::path& from, std::string_view name) const {
  const auto listed = [&](std::optional<fs::path> path) {
    if (path) path = path->lexically_normal();
    const auto holds = [&](const auto& files) { return std::ranges::binary_search(files, *path); };
    return path && std::ranges::any_of(files_, holds) ? path : std::nullopt;
  };
  if (auto beside = listed(find_moved_file(from.parent_path(), name))) return beside;
  // MakeHuman also writes paths from the top of a data folder.
  if (name.starts_with("data/") || name.starts_with("data\\")) name.remove_prefix(5);
  for (const fs::path& root : roots_) {
    if (auto found = listed(find_file(root, name))) return found;
  }
  return std::nullopt;
}

void Library::record(Inputs& inputs) const {
  std::map<fs::path, std::string> listings;
  std::map<std::string, std::size_t> roots_with_name;
  for (std::size_t root = 0; root < roots_.size(); ++root) {
    const std::vector<std::string> hashes = hash_files(roots_[root], files_[root]);
    std::set<std::string> names;
    for (std::size_t file = 0; file < hashes.size(); ++file) {
      const fs::path& path = files_[root][file];
      // Of two files with one name the later may win, so their order is an input too.
      const std::size_t earlier = roots_with_name[*names.insert(path.filename()).first];
      listings[path.parent_path()] += fmt::format("{} {} {}\n", hashes[file], earlier,
                                                  path.lexically_relative(roots_[root]).string());
    }
    for (const std::string& name : names) ++roots_with_name[name];
  }
  for (const auto& [folder, listing] : listings) inputs.hashes[folder] = sha256(listing);
}

void supply(PersonOptions& settings, const Library& library, bool has_catalog, Warnings& warnings) {
  if (!has_catalog) {
    settings.catalog = library.catalog();
    if (library.roots().empty() && picks_assets(settings.preset.assets)) {
      warnings.emplace_back(
          "no skin, body parts or clothes are picked; give --assets DIR or --catalog FILE. "
          "'populace assets' says where to get a library");
    }
  }
  settings.detail_sections = library.detail_sections();
  const DetailsSpec& details = settings.preset.details;
  if (!details.enabled) return;
  if (settings.detail_sections.empty()) {
    warnings.push_back(fmt::format(
        "no details are drawn{}; give --assets DIR, the folder that holds targets/target.json",
        has_catalog || !library.roots().empty() ? ", so the picks are not MPFB's for this seed"
                                                : ""));
    return;
  }
  for (const auto& section : details.sections) {
    if (settings.detail_sections.contains(section.first)) continue;
    warnings.push_back(
        fmt::format("targets/target.json: there is no section {}, so the preset's is not used",
                    quote(section.first)));
  }
}

}  // namespace populace::makehuman
