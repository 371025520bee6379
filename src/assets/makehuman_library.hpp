#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assets/inputs.hpp"
#include "populace/person.hpp"

namespace populace::makehuman {

/// The body parts come first, in the order of BodyPart.
enum class Kind : std::uint8_t {
  eyebrows,
  eyelashes,
  eyes,
  hair,
  teeth,
  tongue,
  skins,
  clothes,
  proxymeshes,
  poses,      ///< BVH files, by their stems.
  rig_poses,  ///< MPFB's JSON poses, by folder and stem: "game_engine_fk/t-pose".
  rigs,       ///< "game_engine", or "custom.NAME" for a user's own.
  targets,
};
inline constexpr std::array<std::string_view, 13> kind_names = {
    "eyebrows", "eyelashes",   "eyes",  "hair",      "teeth", "tongue", "skins",
    "clothes",  "proxymeshes", "poses", "rig_poses", "rigs",  "targets"};

inline Kind kind_of(BodyPart part) { return static_cast<Kind>(part); }
inline std::string_view name_of(Kind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }

struct Entry {
  std::string name;
  std::filesystem::path path;
  std::string pack;  ///< Empty for none.
};

/// The end of a message about a missing library: where users get one.
extern const std::string_view where_to_get_a_library;

/// What MPFB's and MakeHuman's data folders hold. Opening lists the files and reads no mesh, target
/// or texture. Immutable, and safe to share between threads.
class Library {
 public:
  /// Each folder is a data folder, or holds some (`mpfb`, `user`, `data`, ...). Of two assets with
  /// one name the later wins. No folders make an empty library. Throws InputError for a folder
  /// that does not exist.
  explicit Library(std::span<const std::filesystem::path> folders);

  /// The data folders that were found, in order.
  [[nodiscard]] const std::vector<std::filesystem::path>& roots() const { return roots_; }
  /// What opening noticed.
  [[nodiscard]] const Warnings& warnings() const { return warnings_; }

  /// The sampler's candidates. A broken asset is among them, so that it changes no draw.
  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  /// Empty without a `targets/target.json`.
  [[nodiscard]] const DetailSections& detail_sections() const { return detail_sections_; }

  /// Sorted by name.
  [[nodiscard]] std::span<const Entry> entries(Kind kind) const {
    return entries_.at(static_cast<std::size_t>(kind));
  }
  /// Null when there is none.
  [[nodiscard]] const Entry* find(Kind kind, std::string_view name) const;
  /// The last one found. Empty when there is none.
  [[nodiscard]] const std::filesystem::path& base_mesh() const { return base_mesh_; }
  /// Every `.mhmat` of a kind.
  [[nodiscard]] std::span<const std::filesystem::path> materials(Kind kind) const {
    return materials_.at(static_cast<std::size_t>(kind));
  }
  /// An asset's alternative materials, by names such as "materials/blue.mhmat".
  [[nodiscard]] std::map<std::string, std::filesystem::path> materials_of(Kind kind,
                                                                          const Entry& asset) const;
  /// The file that `name` means in the library's file `from`. None unless it is in the library,
  /// so that `record` covers it.
  [[nodiscard]] std::optional<std::filesystem::path> resolve(const std::filesystem::path& from,
                                                             std::string_view name) const;

  /// Adds a digest of the names and contents of each folder's files to `inputs`, under that
  /// folder's path. After this, files of the library may be read without `inputs`.
  void record(Inputs& inputs) const;

 private:
  void add_root(const std::filesystem::path& root);
  void add_file(const std::string& folder, const std::filesystem::path& path);
  void assign_packs();
  void make_catalog();

  std::vector<std::filesystem::path> roots_;
  std::vector<std::vector<std::filesystem::path>> files_;  ///< For each root, sorted.
  std::filesystem::path base_mesh_, target_list_;
  std::vector<std::filesystem::path> packs_;
  Warnings warnings_;
  Catalog catalog_;
  DetailSections detail_sections_;
  std::array<std::vector<Entry>, kind_names.size()> entries_;
  std::array<std::vector<std::filesystem::path>, kind_names.size()> materials_;
};

/// Whether a data folder's subfolder of this name, such as "clothes", is part of a library.
bool is_library_folder(std::string_view name);

/// Gives `settings` the library's detail sections, and its candidates unless `has_catalog`. Warns
/// of what the preset would draw but cannot.
void supply(PersonOptions& settings, const Library& library, bool has_catalog, Warnings& warnings);

/// The folders to open: those `given`; else those of POPULACE_ASSETS; else those of the lasting
/// setting; else a usual installation's. A line in `notes` names any that were not given.
std::vector<std::filesystem::path> choose_folders(std::span<const std::filesystem::path> given,
                                                  Warnings& notes);

}  // namespace populace::makehuman
