#include "studio/studio.hpp"

#include "assets/makehuman_library.hpp"
#include "core/confinement.hpp"
#include "core/json_writer.hpp"
#include "core/text.hpp"
#include "populace/version.hpp"
#include "studio/conditions_routes.hpp"
#include "studio/file_routes.hpp"
#include "studio/page_routes.hpp"
#include "studio/people_routes.hpp"
#include "studio/scene_routes.hpp"

namespace populace::studio {
namespace {

namespace fs = std::filesystem;

fs::path existing_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::is_directory(folder, error)) return fs::canonical(folder);
  throw InputError({printable(folder.string())}, "there is no such folder");
}

/// Enters the folder of `place`, and returns the scene's name there; empty if there is none.
std::string enter(const fs::path& place) {
  std::error_code error;
  if (fs::is_directory(place, error) || !place.has_filename()) {
    fs::current_path(existing_folder(place));
    return fs::exists("scene.yaml", error) ? "scene.yaml" : "";
  }
  require_document_name(place);
  fs::current_path(existing_folder(place.has_parent_path() ? place.parent_path() : "."));
  return place.filename().string();
}

}  // namespace

Routes open_studio(Settings settings, const std::string& token, Warnings& warnings) {
  settings.asset_folders = makehuman::choose_folders(settings.asset_folders, warnings);
  std::vector<fs::path> libraries;
  for (auto* folders : {&settings.asset_folders, &settings.allowed_folders}) {
    for (fs::path& folder : *folders) libraries.push_back(folder = existing_folder(folder));
  }
  const std::string scene = enter(settings.place);
  confine_files({".", libraries, "copy it in, or start the studio with --allow and its folder"});

  JsonWriter about;
  about.begin_object().field("version", version()).field("folder", fs::current_path().string());
  about.field("scene", scene).end();

  Routes routes;
  routes.get("/api/about", [body = about.take()](const Field&) { return Reply{body}; });
  add_page_routes(routes, token);
  add_conditions_routes(routes, settings.image_server, settings.sampling);
  add_file_routes(routes);
  const auto library = std::make_shared<const bodies::OpenLibrary>(settings.asset_folders);
  add_people_routes(routes, settings.asset_folders, library);
  add_scene_routes(routes, library);
  return routes;
}

}  // namespace populace::studio
