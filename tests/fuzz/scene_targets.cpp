#include "fuzz/target.hpp"
#include "fuzz/workload.hpp"
#include "populace/scene.hpp"
#include "scene/writer.hpp"

namespace populace::fuzz {
namespace {

std::string written(const scene::Description& description) {
  JsonWriter json;
  scene::write_description(json, description);
  return json.take();
}

void read_scene(std::string_view text, const std::filesystem::path& file) {
  const scene::Description description = describe(text, file);
  // Or else the run's folder could not be opened again.
  const std::string recorded = written(description);
  try {
    require(written(describe(recorded, "run.json")) == recorded, "run.json changes the scene");
  } catch (const InputError& error) {
    require(false, error.what());
  }
  if (!is_quick(description)) return;

  const Scene scene = Scene::parse(text, file);
  for (const Fault& fault : scene.audit(scene.encode(scene.arrange(0), Output::manifest))) {
    require(false, "the frame breaks the rule '" + fault.rule + "': " + fault.message);
  }
}

void write_every_output(std::string_view text) {
  if (!is_quick_to_render(describe(text, "scene.yaml"))) return;
  using enum Output;
  const Scene scene = Scene::parse(text);
  const std::vector<File> files = scene.files(
      scene.arrange(0), {manifest, plan, glb, usd, rgb, depth, normals, masks, yolo, preview});
  require(files.size() >= 4, "a file is missing");
}

}  // namespace

std::vector<Target> scene_targets() {
  return {
      {"scene_yaml", [] { return Reader([](auto text) { read_scene(text, "scene.yaml"); }); }, 60},
      {"scene_json", [] { return Reader([](auto text) { read_scene(text, "scene.json"); }); }},
      {"scene_outputs", [] { return Reader(write_every_output); }, 10},
  };
}

}  // namespace populace::fuzz
