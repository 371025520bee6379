#include <fmt/core.h>

#include "cli/commands.hpp"
#include "core/text.hpp"
#include "populace/scene.hpp"

namespace populace::cli {
namespace {

int check_scene(const Arguments& arguments) {
  const std::string file = *arguments.text("SCENE");
  const Scene scene = Scene::load(file, {read_asset_folders(arguments)});
  print_warnings(scene.warnings());
  fmt::print("{}: ready to run, with {}{}.\n", printable(file),
             counted(scene.populations().size(), "population"),
             scene.warnings().empty() ? "" : " and " + counted(scene.warnings().size(), "warning"));
  return exit_done;
}

}  // namespace

Command check_command() {
  return {"check",
          "Find the mistakes in a scene and its assets, without making a frame",
          "populace check scene.yaml",
          {{"SCENE", "", "The scene file, YAML or JSON", Option::Use::required}, assets_option()},
          check_scene};
}

}  // namespace populace::cli
