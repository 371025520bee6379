#include <map>

#include <fmt/format.h>

#include "assets/makehuman_folders.hpp"
#include "assets/makehuman_pack.hpp"
#include "bodies/library_survey.hpp"
#include "cli/commands.hpp"
#include "core/text.hpp"

namespace populace::cli {
namespace {

using makehuman::Kind;
using makehuman::Library;

void print_kinds(const Library& library, bool with_names) {
  std::map<std::string, std::size_t> packs;
  for (std::size_t index = 0; index < makehuman::kind_names.size(); ++index) {
    const auto kind = static_cast<Kind>(index);
    std::vector<std::string> names;
    for (const makehuman::Entry& entry : library.entries(kind)) {
      names.push_back(printable(entry.name));
      if (!entry.pack.empty()) ++packs[entry.pack];
    }
    const std::size_t count = names.size();
    const std::size_t shown = with_names && kind != Kind::targets ? count : 3;
    if (count > shown && kind != Kind::rigs) {
      names.resize(shown);
      names.emplace_back("...");
    }
    fmt::print("  {:<12}{:>6}{}{}\n", name_of(kind), with_commas(count), count > 0 ? "  " : "",
               fmt::join(names, ", "));
  }
  if (!packs.empty()) fmt::print("Packs:\n");
  for (const auto& [pack, count] : packs) {
    fmt::print("  {}: {}\n", printable(pack), counted(count, "asset"));
  }
}

void print_problems(std::string_view heading, const Warnings& problems) {
  if (!problems.empty()) fmt::print("{}:\n", heading);
  for (const std::string& problem : problems) fmt::print("  {}\n", printable(problem));
}

void print_library(const Library& library, const makehuman::Survey& survey,
                   const std::string& source, bool with_names) {
  if (library.roots().empty()) {
    print_warnings(library.warnings());
    fmt::print("No MakeHuman library was found by {}. To get one, {}.\n", printable(source),
               makehuman::where_to_get_a_library);
    return;
  }
  fmt::print("Folders, from {}:\n", printable(source));
  for (const auto& root : library.roots()) fmt::print("  {}\n", printable(root.string()));
  fmt::print("Found:\n");
  print_kinds(library, with_names);
  print_problems("Missing textures", survey.missing_textures);
  print_problems("Broken", survey.broken);
  if (survey.broken.empty()) fmt::print("Nothing is broken.\n");
  if (library.base_mesh().empty()) {
    fmt::print("There is no base mesh, so no bodies can be made. To get it, {}.\n",
               makehuman::where_to_get_a_library);
  }
}

void change(const Arguments& arguments, const std::vector<std::filesystem::path>& given) {
  if (arguments.has("--remember") && (given.empty() || arguments.has("--forget"))) {
    throw InputError("--remember needs --assets DIR, and cannot go with --forget");
  }
  if (arguments.has("--replace") && !arguments.has("--add")) {
    throw InputError("--replace needs a pack; add --add ZIP");
  }
  for (const std::string& zip : arguments.all("--add")) {
    const std::filesystem::path folder = makehuman::folder_for_packs(given);
    const auto [added, replaced, unchanged] =
        makehuman::add_pack(zip, folder, arguments.has("--replace"));
    fmt::print(stderr, "{}: {} added to {}, {} replaced, {} there already\n", printable(zip),
               counted(added, "file"), printable(folder.string()), replaced, unchanged);
  }
  if (arguments.has("--remember")) {
    const Library library(given);
    if (library.roots().empty()) throw InputError(library.warnings().front());
    fmt::print(stderr, "Saved in {}\n", printable(makehuman::save_setting(given).string()));
  }
  if (arguments.has("--forget")) {
    fmt::print(stderr, "Removed {}\n", printable(makehuman::save_setting({}).string()));
  }
}

int run(const Arguments& arguments) {
  const std::vector<std::filesystem::path> given = read_asset_folders(arguments);
  change(arguments, given);
  const makehuman::FolderChoice choice = makehuman::find_folders(given);
  const auto library = std::make_shared<const Library>(choice.folders);
  const makehuman::Survey survey = bodies::survey_library(library);
  if (arguments.has("--json")) {
    fmt::print("{}\n", makehuman::survey_json(*library, survey));
  } else {
    print_library(*library, survey, choice.source, arguments.has("--names"));
  }
  return exit_done;
}

}  // namespace

Command assets_command() {
  return {
      "assets",
      "Show the MakeHuman library and what is broken in it, or add a pack",
      "populace assets --add makehuman_system_assets_cc0.zip",
      {assets_option(),
       {"--remember", "", "Use the folders of --assets from now on"},
       {"--forget", "", "Undo --remember"},
       {"--add", "ZIP", "Unpack a pack, into the last of --assets or into Populace's own folder",
        Option::Use::repeated},
       {"--replace", "", "Let the pack's files replace others of their names"},
       {"--names", "", "List every asset's name"},
       {"--json", "", "Print everything as JSON"}},
      run};
}

}  // namespace populace::cli
