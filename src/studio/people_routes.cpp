#include "studio/people_routes.hpp"

#include "bodies/mannequin.hpp"
#include "bodies/repertoire.hpp"
#include "core/text.hpp"
#include "people/creation.hpp"
#include "studio/people_files.hpp"
#include "studio/people_form.hpp"
#include "studio/people_settings.hpp"

namespace populace::studio {
namespace {

using Folders = std::vector<std::filesystem::path>;

using people::builtin_presets;

/// Of each list of choices, the first is the default.
Reply describe(const makehuman::Library& library) {
  JsonWriter json;
  json.begin_object().key("presets").list(builtin_presets).key("panels").list(panel_names);
  json.key("wear").list(wear_names).key("bodies").begin_list();
  if (!library.roots().empty()) json.value("makehuman");
  json.value("mannequin").end().key("poses").begin_list().value(bodies::rest_pose);
  for (const std::string_view pose : bodies::pose_names) json.value(pose);
  return {json.end().end().take()};
}

Preset read_builtin(const Field& name) {
  Warnings none;
  return load_preset(std::string(builtin_presets.at(name.choice(builtin_presets))), none);
}

/// Of the built-in "name", or the "text" of the file of that name.
std::string open_preset(const Field& request) {
  const auto text = request.find("text");
  if (!text) return serialize_spec_to_json_string(read_builtin(request.get("name")));
  Warnings given_later;
  // Read under the file's name, so that an error points into it.
  return deserialize_spec_from_json_string(text->text(), given_later, request.get("name").text())
      .source;
}

Seed read_seed(const Field& field) {
  if (const std::optional<Seed> seed = Seed::parse(field.text())) return *seed;
  throw InputError("seed: expected a whole number of up to " + with_commas(Seed::most_digits) +
                   " digits, found " + quote(field.text()));
}

PeopleExportOptions read_people(const Field& request, const Folders& asset_folders) {
  PeopleExportOptions options;
  Warnings given_with_the_settings;
  options.preset = read_preset_text(request.get("text").text(), given_with_the_settings);
  options.seed = read_seed(request.get("seed"));
  options.batch = request.get("batch").boolean();
  options.assets = asset_folders;
  options.body = request.get("body").text();
  options.poses = {request.get("pose").text()};
  for (const Field& item : request.get("wear").items()) {
    options.wear.push_back({static_cast<WearKind>(item.choice(wear_names))});
  }
  return options;
}

}  // namespace

void add_people_routes(Routes& routes, const Folders& asset_folders,
                       const std::shared_ptr<const bodies::OpenLibrary>& open) {
  const std::shared_ptr<const makehuman::Library>& library = open->library();
  const auto preview = std::make_shared<PeoplePreview>(open);
  const auto edit = [&](const std::string& path, const auto& text_of) {
    routes.post(path, [=](const Field& request) {
      return Reply{describe_preset(text_of(request), *library)};
    });
  };
  routes.get("/api/people", [=](const Field&) { return describe(*library); });
  edit("/api/people/open", open_preset);
  edit("/api/people/set", [=](const Field& request) {
    return with_setting(request.get("text").text(), request.get("path"), request.get("value"),
                        *library);
  });
  edit("/api/people/reset", [=](const Field& request) {
    return with_panel_reset(request.get("text").text(), request.get("panel"),
                            read_builtin(request.get("to")), *library);
  });
  routes.post("/api/people/preview", [=](const Field& request) {
    return preview->show(read_people(request, asset_folders), Bundle(request));
  });
  routes.post("/api/people/export", [=](const Field& request) {
    PeopleExportOptions options = read_people(request, asset_folders);
    options.path = request.get("path").text();
    // A file's name gives its format.
    if (std::error_code ignored;
        !options.path.has_extension() || is_directory(options.path, ignored)) {
      options.format = request.get("format").text();
    }
    return write_people(options, request.get("replace").boolean(), *preview);
  });
}

}  // namespace populace::studio
