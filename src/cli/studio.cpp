#include "studio/studio.hpp"

#include <cstdio>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/image_server.hpp"
#include "core/text.hpp"
#include "studio/server.hpp"

namespace populace::cli {
namespace {

void read_imagining(const Arguments& arguments, studio::Settings& settings) {
  settings.image_server = read_image_server(arguments);
  if (settings.image_server) settings.sampling = read_sampling(arguments);
  for (const Option& option : image_server_options()) {
    if (settings.image_server || !arguments.has(option.names)) continue;
    throw InputError(option.names + " is for an image server; name one with --server URL");
  }
}

int run_studio(const Arguments& arguments) {
  const std::optional<std::uint16_t> port = arguments.whole("--port", 0, UINT16_MAX);
  const std::vector<std::string> allowed = arguments.all("--allow");
  studio::Settings settings{.place = arguments.text("SCENE").value_or("."),
                            .asset_folders = read_asset_folders(arguments),
                            .allowed_folders = {allowed.begin(), allowed.end()}};
  read_imagining(arguments, settings);
  const std::string token = studio::make_token();
  Warnings warnings;
  const studio::Routes routes = studio::open_studio(settings, token, warnings);
  print_warnings(warnings);
  studio::serve(routes, token, port, [](const std::string& address) {
    fmt::print("Open the studio at {}\n", address);
    std::fflush(stdout);
    fmt::print(stderr, "It works in {}. Ctrl-C stops it.\n",
               printable(std::filesystem::current_path().string()));
  });
  return exit_done;
}

}  // namespace

Command studio_command() {
  Command command{
      "studio",
      "Edit a scene, people and conditions in your browser",
      "populace studio scene.yaml",
      {{"SCENE", "", "A scene file, old or new, or a folder (default: this one)"},
       {"--port", "N", "The port to listen on (default: any free one)"},
       assets_option(),
       {"--allow", "DIR", "Another folder whose files a scene may read", Option::Use::repeated}},
      run_studio};
  std::ranges::move(image_server_options(), std::back_inserter(command.options));
  return command;
}

}  // namespace populace::cli
