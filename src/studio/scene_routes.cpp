#include "studio/scene_routes.hpp"

#include "core/text.hpp"
#include "formats/jpeg.hpp"
#include "formats/preview.hpp"
#include "render/labeller.hpp"
#include "scene/starter.hpp"
#include "spawn/spawner.hpp"
#include "studio/frame_view.hpp"

namespace populace::studio {
namespace {

constexpr int picture_quality = 92;

std::shared_ptr<const OpenScene> scene_of(const Field& request, SceneCache& scenes) {
  return scenes.open(request.get("text").text(), request.get("file").text());
}

std::uint64_t frame_of(const Field& request) { return request.get("frame").whole(0, UINT64_MAX); }

Reply look_through_camera(const Field& request, const Scene::Contents& scene) {
  Arrangement arrangement;
  spawn::Spawner(scene.world)
      .arrange(scene.loaded.description.seed, frame_of(request), arrangement);
  const std::string name = request.get("camera").text();
  const auto camera = std::ranges::find(arrangement.cameras, name, &Camera::name);
  if (camera == arrangement.cameras.end()) {
    throw InputError("this frame has no picture from camera " + quote(name));
  }
  const Picture picture =
      render::Labeller(scene.renderer(), scene.loaded, arrangement).picture(*camera, {});
  const formats::RgbImage image =
      request.get("labels").boolean()
          ? formats::draw_preview(picture)
          : formats::RgbImage{int(camera->size[0]), int(camera->size[1]), picture.rgb};

  Bundle bundle(request);
  JsonWriter json;
  json.begin_object().field("image",
                            bundle.add_image(formats::encode_jpeg(image, picture_quality)));
  json.key("size").list(camera->size).key("labels").begin_list();
  for (const Label& label : picture.labels) {
    const PixelBox& box = label.box;
    json.begin_object().field("id", label.id).field("class", label.class_name);
    json.key("box").list(std::array{box.left, box.top, box.width, box.height});
    json.field("unoccluded", label.unoccluded).field("in_frame", label.in_frame).end();
  }
  return bundle.finish(json.end().field("dropped", picture.dropped.size()).end().take());
}

Reply start_scene(const Field& request) {
  const auto mesh = request.find("mesh");
  const std::filesystem::path file = request.get("file").text();
  Warnings warnings;  // Loading the scene gives them again.
  const std::string text = mesh ? scene::fitted_scene(mesh->text(), file.parent_path(), warnings)
                                : std::string(scene::starter_scene());
  return {JsonWriter().begin_object().field("text", text).end().take()};
}

}  // namespace

void add_scene_routes(Routes& routes, const std::shared_ptr<const bodies::OpenLibrary>& library) {
  const auto scenes = std::make_shared<SceneCache>(library);
  routes.get("/api/scene/schema",
             [](const Field&) { return Reply{std::string(scene::scene_schema())}; });
  routes.post("/api/scene/start", start_scene);
  routes.post("/api/scene/frame", [scenes](const Field& request) {
    return view_frame(*scene_of(request, *scenes), frame_of(request), Bundle(request));
  });
  routes.post("/api/scene/picture", [scenes](const Field& request) {
    return look_through_camera(request, scene_of(request, *scenes)->contents);
  });
}

}  // namespace populace::studio
