#include "python/scenes.hpp"

#include <algorithm>

#include "core/files.hpp"
#include "core/json_writer.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "dataset/run_folder.hpp"
#include "formats/label_record.hpp"
#include "frame/outputs.hpp"
#include "scene/mesh_survey.hpp"

namespace populace::binding {
namespace {

namespace fs = std::filesystem;

Output output_of(const Field& name) {
  return frame::output_kinds.at(name.choice(frame::output_names())).output;
}

Output output_for(const Field& path) {
  const std::string extension = ascii_lower(path_of(path).extension().string());
  if (extension == ".glb") return Output::glb;
  if (extension == ".usda" || extension == ".usd") return Output::usd;
  if (extension == ".json") return Output::manifest;
  if (extension == ".png") return Output::plan;
  path.fail_expecting("a name that ends in .glb, .usda, .json (the manifest) or .png (the plan)");
}

void write_with_folder(const fs::path& path, std::string_view bytes) {
  if (path.has_parent_path()) make_folder(path.parent_path());
  write_file(path, bytes);
}

/// With those that they refer to.
std::vector<File> files_of(const Frame& frame, const std::vector<Output>& outputs) {
  std::vector<File> all = frame.scene.files(*frame.arrangement, outputs);
  for (const Output output : outputs) {
    for (const auto& [name, bytes] : frame.scene.shared_files(output)) {
      all.push_back({fs::path(frame::kind_of(output).folder) / name, bytes});
    }
  }
  return all;
}

}  // namespace

std::vector<Output> outputs_of(const Call& call) {
  std::vector<Output> outputs;
  for (const Field& name : call["write"].items()) outputs.push_back(output_of(name));
  return outputs;
}

std::optional<std::uint64_t> frame_seed_of(const Call& call) {
  const std::optional<Field> seed = call.given("seed");
  return seed ? std::optional(seed->whole(0, UINT64_MAX)) : std::nullopt;
}

std::string faults_json(const std::vector<Fault>& faults) {
  JsonWriter json;
  json.begin_list();
  for (const Fault& fault : faults) {
    json.begin_object().key("frame").raw(fault.frame ? std::to_string(*fault.frame) : "null");
    json.field("rule", fault.rule).key("ids").list(fault.ids).field("message", fault.message).end();
  }
  return json.end().take();
}

Bytes read_source(Call& call) {
  const Field source = call["source"];
  if (source.is(Node::Kind::map)) return {json_of(source.node())};
  if (!source.is(Node::Kind::text)) source.fail_expecting("a path or a dict");
  return {read_file(path_of(source), largest_document)};
}

Scene parse_scene(Call& call) {
  return Scene::parse(call["text"].text(), path_of(call["file"]), {paths_of(call["assets"])});
}

Json scene_facts(Call& /*call*/, const Scene& scene) {
  JsonWriter json;
  json.begin_object().field("seed", scene.seed()).key("classes").list(scene.classes());
  json.key("populations").begin_list();
  for (const PopulationInfo& population : scene.populations()) {
    json.begin_object().field("name", population.name).field("class", population.class_name);
    json.key("assets").list(population.assets).end();
  }
  return {json.end().end().take()};
}

std::vector<std::string> scene_warnings(Call& /*call*/, const Scene& scene) {
  return scene.warnings();
}

Json audit(Call& call, const Scene& scene) {
  return {faults_json(scene.audit(call["manifest"].text()))};
}

Frame arrange(Call& call, const Scene& scene) {
  const std::uint64_t number = call["number"].whole(0, dataset::most_frames - 1);
  return {scene, std::make_shared<Arrangement>(scene.arrange(number, frame_seed_of(call)))};
}

Bytes encode(Call& call, const Frame& frame) {
  return {frame.scene.encode(*frame.arrangement, output_of(call["output"]))};
}

std::vector<File> files(Call& call, const Frame& frame) {
  std::vector<File> all;
  with_threads(threads_of(call), [&] { all = files_of(frame, outputs_of(call)); });
  return all;
}

Pictures pictures(Call& call, const Frame& frame) {
  const Arrangement& arrangement = *frame.arrangement;
  const PictureOptions options{call["rgb"].boolean(), call["normals"].boolean()};
  std::vector<Picture> taken;
  with_threads(threads_of(call), [&] { taken = frame.scene.pictures(arrangement, options); });
  formats::LabelRecord record{arrangement.frame, arrangement.seed, {}};
  std::vector<Array> images;
  for (const Picture& picture : taken) {
    const auto [width, height] = picture.camera.size;
    images.push_back(array_of(picture.rgb, 'B', {height, width, 3}));
    images.push_back(array_of(picture.depth, 'f', {height, width}));
    images.push_back(array_of(picture.normals, 'f', {height, width, 3}));
    images.push_back(array_of(picture.mask, 'I', {height, width}));
    record.images.push_back(formats::record_of(picture));
  }
  return {{formats::write_label_record(record)}, std::move(images)};
}

Json save(Call& call, const Frame& frame) {
  const fs::path path = path_of(call["path"]);
  const Output output = output_for(call["path"]);
  const std::vector<File> all = files_of(frame, {output});
  call.progress(0, 1);
  for (const auto& [name, bytes] : all) {
    if (!name.starts_with(dataset::shared_folder)) continue;
    const fs::path from_frame = fs::path(name).lexically_relative(frame::kind_of(output).folder);
    write_with_folder(path.parent_path() / from_frame, bytes);
  }
  const std::string own = frame::frame_file(output, frame.arrangement->frame);
  write_with_folder(path, std::ranges::find(all, own, &File::path)->bytes);
  return {"null"};
}

Json inspect(Call& call) {
  Inputs inputs;
  const MeshFile file = scene::load_for_survey(path_of(call["mesh"]), inputs);
  call.warnings = inputs.warnings;
  return {scene::summary_json(file.mesh)};
}

}  // namespace populace::binding
