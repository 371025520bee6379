// The files of a run's folder. The samples are what this version writes.

#include "audit/auditor.hpp"
#include "dataset/finished_frames.hpp"
#include "dataset/recorded_run.hpp"
#include "dataset/report/frame_reader.hpp"
#include "formats/label_record.hpp"
#include "frame/picture_checks.hpp"
#include "frame/run_files.hpp"
#include "fuzz/mutate.hpp"
#include "fuzz/target.hpp"
#include "fuzz/workload.hpp"
#include "imagine/subjects.hpp"
#include "populace/report.hpp"

namespace populace::fuzz {
namespace {

namespace fs = std::filesystem;

const fs::path worker = "worker.yaml";
const fs::path folder = "run";
const fs::path record_file = folder / "run.json";
const fs::path manifest_file = folder / "manifests/000000.json";
const fs::path label_file = folder / "annotations/000000.json";

/// One frame of `worker`, made in `folder`.
struct Run {
  static dataset::RunRecord make() {
    RunOptions options;
    options.folder = folder;
    options.write = {Output::masks, Output::coco, Output::yolo};
    run(Scene::load(worker), options);
    return dataset::read_record(folder);
  }

  [[nodiscard]] std::vector<Fault> check_pictures() const {
    return frame::check_picture_files(opened.scene, record.job.outputs, folder, 0, true);
  }

  dataset::RunRecord record = make();
  dataset::RecordedRun opened = dataset::open_run(folder, {});
};

void refuse_any(const std::vector<Fault>& faults) {
  if (!faults.empty()) throw InputError(faults.front().message);
}

/// Puts each input in place of one of the run's files, which is also the sample.
Reader replacing(const fs::path& file,
                 const std::function<void(const Run&, std::string_view)>& read) {
  const auto run = std::make_shared<const Run>();
  put("samples" / file.filename(), bytes_of(file));
  return [=](std::string_view input) {
    put(file, with_png_checksums(input));
    read(*run, input);
  };
}

/// The auditor's reader.
Reader audits(const fs::path& file) {
  const Scene scene = Scene::load(file);
  put("samples/manifest.json", scene.encode(scene.arrange(0), Output::manifest));
  return [scene](std::string_view input) { refuse_any(scene.audit(input)); };
}

/// The other readers of manifests: those of resuming, the labels' check, the report and imagine.
void read_manifest(const Run& run, std::string_view input) {
  std::ignore = dataset::FrameFiles(run.record.scene, run.record.job.outputs).expected(folder, 0);
  const Document document = parse_document(input, "manifest", Syntax::json);
  const std::vector<Fault> faults = run.check_pictures();
  std::ignore = reporting::FrameReader(folder, run.record).read(0);
  Warnings warnings;
  imagine::read_adults(document, warnings);
  refuse_any(faults);
}

void read_labels(const Run& run, std::string_view /*input*/) {
  formats::read_label_record(label_file);
  const std::vector<Fault> faults = run.check_pictures();
  frame::write_run_files(run.record.scene, run.record.job.outputs, folder, 0, 1,
                         [](std::string_view, std::string_view) {});
  refuse_any(faults);
}

void check_pictures(const Run& run, std::string_view /*input*/) {
  refuse_any(run.check_pictures());
}

void verify_run(const Run& /*as_it_was*/, std::string_view /*input*/) {
  if (is_quick(dataset::read_record(folder).scene)) refuse_any(verify(folder).faults);
}

/// A file that is not JSON would be one more finding, at the cost of a whole report.
void report_run(const Run& /*as_it_was*/, std::string_view input) {
  parse_document(input, "file", Syntax::json);
  if (!is_quick(dataset::read_record(folder).scene)) return;
  ReportOptions options;
  options.replay = 1;
  report(folder, options);
}

}  // namespace

std::vector<Target> run_targets() {
  return {
      {"audit_people", [] { return audits(worker); }},
      {"audit_things", [] { return audits("things.yaml"); }},
      {"manifest", [] { return replacing(manifest_file, read_manifest); }},
      {"run_record", [] { return replacing(record_file, verify_run); }, 30},
      {"label_record", [] { return replacing(label_file, read_labels); }},
      {"yolo_rows", [] { return replacing(folder / "labels/000000_eye.txt", check_pictures); }},
      {"mask", [] { return replacing(folder / "masks/000000_eye.png", check_pictures); }},
      {"report_manifest", [] { return replacing(manifest_file, report_run); }, 3},
      {"report_labels", [] { return replacing(label_file, report_run); }, 3},
      {"report_record", [] { return replacing(record_file, report_run); }, 3},
  };
}

}  // namespace populace::fuzz
