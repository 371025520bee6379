#include "dataset/run_record.hpp"

#include "core/format_version.hpp"
#include "core/text.hpp"
#include "dataset/run_folder.hpp"
#include "frame/contents.hpp"
#include "populace/version.hpp"
#include "scene/reader.hpp"
#include "scene/writer.hpp"

namespace populace::dataset {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view format_name = "populace.run";
constexpr unsigned format_version = 1;

fs::path full_path(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

/// Without links, from which ".." would lead elsewhere.
fs::path real_path(const fs::path& path) {
  std::error_code unreadable;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), unreadable);
  return unreadable ? full_path(path) : real;
}

Job read_job(const Field& root) {
  Job job;
  job.seed = root.get("seed").whole(0, UINT64_MAX);
  job.first_frame = root.get("frames").get("first").whole(0, most_frames - 1);
  job.end_frame = root.get("frames").get("end").whole(job.first_frame + 1, most_frames);
  std::vector outputs{Output::manifest};
  for (const Field& name : root.get("outputs").items()) {
    outputs.push_back(output_kinds[name.choice(output_names())].output);
  }
  job.outputs = in_order_of_writing(outputs);
  return job;
}

}  // namespace

std::vector<Output> in_order_of_writing(const std::vector<Output>& outputs) {
  std::vector<Output> ordered;
  for (const OutputKind& kind : output_kinds) {
    if (kind.output == Output::manifest) continue;
    if (std::ranges::count(outputs, kind.output) > 0) ordered.push_back(kind.output);
  }
  if (!outputs.empty()) ordered.push_back(Output::manifest);
  return ordered;
}

void Job::extend(const Job& other) {
  first_frame = std::min(first_frame, other.first_frame);
  end_frame = std::max(end_frame, other.end_frame);
  outputs.insert(outputs.end(), other.outputs.begin(), other.outputs.end());
  outputs = in_order_of_writing(outputs);
}

InputHashes relative_hashes(const Inputs& inputs, const fs::path& folder) {
  const fs::path base = full_path(folder / ".");
  InputHashes hashes;
  for (const auto& [path, hash] : inputs.hashes) {
    hashes[valid_utf8(full_path(path).lexically_relative(base).string())] = hash;
  }
  return hashes;
}

RunRecord make_record(const Scene& scene, const Job& job) {
  const Scene::Contents& contents = scene.contents();
  return {std::string(version()),
          job,
          fs::absolute(contents.file),
          contents.file_hash,
          relative_hashes(contents.inputs, contents.file.parent_path()),
          contents.loaded.description,
          fs::absolute(contents.file).parent_path()};
}

std::string write_record(const RunRecord& record, const fs::path& folder) {
  const Job& job = record.job;
  JsonWriter json;
  json.begin_object(JsonWriter::Layout::rows).field("format", format_name);
  json.field("version", format_version).field("program_version", record.program_version);
  json.field("seed", job.seed).key("frames").begin_object();
  json.field("first", job.first_frame).field("end", job.end_frame).end();
  json.key("outputs").begin_list();
  for (const Output output : job.outputs) json.value(kind_of(output).name);
  json.end().key("scene_file").begin_object();
  json.field("path", record.scene_file.string()).field("sha256", record.scene_hash).end();
  const fs::path way = real_path(record.nearby_scene_folder).lexically_relative(real_path(folder));
  json.field("scene_folder", way.string()).key("asset_folders").begin_list();
  for (const fs::path& folder : record.scene.asset_folders) {
    json.value(fs::absolute(folder).string());
  }
  json.end().key("inputs").begin_object(JsonWriter::Layout::rows);
  for (const auto& [path, hash] : record.inputs) json.field(path, hash);
  json.end().key("scene");
  scene::write_description(json, record.scene);
  return json.end().take() + '\n';
}

bool holds_run(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / record_file, ignored);
}

RunRecord read_record(const fs::path& folder, const std::optional<fs::path>& scene_folder) {
  if (!holds_run(folder)) {
    throw InputError({folder.string()}, "this is not a run's folder: it has no run.json");
  }
  const Document document = load_document(folder / record_file);
  const Field root(document);
  if (root.get("format").text() != format_name) root.get("format").fail_expecting("'populace.run'");
  check_version(root, format_version);

  RunRecord record;
  record.program_version = root.get("program_version").text();
  record.job = read_job(root);
  record.scene_file = root.get("scene_file").get("path").text();
  record.scene_hash = root.get("scene_file").get("sha256").text();
  const std::optional<Field> way = root.find("scene_folder");
  record.nearby_scene_folder =
      way ? real_path(folder / way->text()) : record.scene_file.parent_path();
  for (const Field& input : root.get("inputs").members()) record.inputs[input.key()] = input.text();
  Warnings given_at_the_start;
  record.scene = scene::read_description(root.get("scene"),
                                         scene_folder.value_or(record.scene_file.parent_path()),
                                         given_at_the_start);
  for (const Field& assets : root.get("asset_folders").items()) {
    record.scene.asset_folders.emplace_back(assets.text());
  }
  return record;
}

}  // namespace populace::dataset
