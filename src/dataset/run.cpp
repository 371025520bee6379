#include <fmt/core.h>

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "dataset/differences.hpp"
#include "dataset/disk_watch.hpp"
#include "dataset/finished_frames.hpp"
#include "dataset/run_folder.hpp"
#include "dataset/run_stages.hpp"
#include "dataset/summary.hpp"
#include "formats/label_record.hpp"
#include "frame/contents.hpp"
#include "frame/picture_files.hpp"
#include "spawn/spawner.hpp"

namespace populace {
namespace {

namespace fs = std::filesystem;
using namespace dataset;

Job asked_job(const Scene& scene, const RunOptions& options) {
  const auto [first, end] = options.frames.value_or(FrameRange{0, 1});
  if (first >= end || end > most_frames) {
    throw InputError(fmt::format("frames {}:{} must be a range with at least one frame, below {}",
                                 first, end, most_frames));
  }
  if (const auto shard = options.shard;
      shard && (shard->index >= shard->count || shard->count > most_frames)) {
    throw InputError(
        fmt::format("there is no shard {} of {}; shards count from 0", shard->index, shard->count));
  }
  if (options.folder.empty() && !options.write.empty()) {
    throw InputError("a run that writes files needs a folder for them");
  }
  return {options.seed.value_or(scene.seed()), first, end, in_order_of_writing(options.write)};
}

void prepare(const Scene& scene, const std::vector<Output>& outputs, unsigned threads) {
  with_threads(threads, [&] {
    for (const Output output : outputs) scene.contents().prepare(output);
  });
}

/// Returns the job of the folder's run.
Job agree_with_folder(const fs::path& folder, const RunRecord& record) {
  const RunRecord recorded = read_record(folder);
  const std::string changes = differences(recorded, record);
  if (changes.empty()) return recorded.job;
  const std::string seed_hint =
      recorded.job.seed == record.job.seed
          ? ""
          : fmt::format(" (the run's seed is given by --seed {})", recorded.job.seed);
  throw InputError({folder.string()},
                   fmt::format("cannot go on with this folder's run, because since its start:{}\n"
                               "Undo that{}, or choose another folder.",
                               changes, seed_hint));
}

/// One call's work in a folder.
class Visit {
 public:
  /// Starts the folder's run, or joins and extends it.
  Visit(const Scene& scene, const RunOptions& options)
      : record_(make_record(scene, asked_job(scene, options))) {
    Job& job = record_.job;
    if (job.outputs.empty()) throw InputError("a dry run has no folder to start or resume");
    frame::check_outputs(record_.scene, job.outputs, job.end_frame);
    prepare(scene, job.outputs, options.threads);
    frames_ = {{job.first_frame, job.end_frame}, options.shard.value_or(Shard())};
    if (std::error_code ignored; !fs::is_directory(options.folder, ignored))
      refuse_foreign_files(options.folder, job);

    const FolderLock lock(options.folder);
    is_new_ = !holds_run(options.folder);
    if (!is_new_) join(lock, options);
    refuse_foreign_files(options.folder, job);
    for (const std::string& warning :
         frame::check_outputs(record_.scene, job.outputs, job.end_frame)) {
      if (options.warn) options.warn(warning);
    }
    writer_.emplace(lock);
    // First, so that whatever follows is known for a run's.
    store_record(lock, *writer_, record_);
  }

  [[nodiscard]] const Job& job() const { return record_.job; }
  [[nodiscard]] const FrameSet& frames() const { return frames_; }
  [[nodiscard]] const FolderWriter& writer() const { return *writer_; }

  void write_shared_files(const Scene& scene) const {
    for (const Output output : job().outputs) {
      for (const auto& [name, bytes] : scene.shared_files(output)) {
        writer_->write(fs::path(kind_of(output).folder) / name, bytes);
      }
    }
  }

  [[nodiscard]] Frames finished_frames(unsigned threads) const {
    Frames listed = listed_frames(writer_->folder(), job());
    std::erase_if(listed, [&](std::uint64_t frame) { return !frames_.contains(frame); });
    return FrameFiles(record_.scene, job().outputs)
        .finished_among(writer_->folder(), std::move(listed), threads);
  }

  void give_up() {
    const fs::path folder = writer_->folder();
    writer_.reset();
    if (is_new_) abandon(folder, job());
  }

 private:
  void join(const FolderLock& lock, const RunOptions& options) {
    if (!options.resume && !options.shard) {
      throw InputError({options.folder.string()},
                       "this folder already holds a run; go on with it by --resume, or choose "
                       "another folder");
    }
    Job recorded = agree_with_folder(options.folder, record_);
    const std::uint64_t planned_end = recorded.end_frame;
    lock.sweep(false);
    Job& job = record_.job;
    if (!options.frames) {
      frames_.range = {recorded.first_frame, recorded.end_frame};
      job.first_frame = recorded.first_frame;
      job.end_frame = recorded.end_frame;
    } else if (!options.shard && !lock.has_writers()) {
      // A run may be cut short, but keeps each frame that it has.
      const Frames listed = listed_frames(options.folder, recorded);
      recorded.first_frame = listed.empty() ? job.first_frame : listed.front();
      recorded.end_frame = listed.empty() ? job.end_frame : listed.back() + 1;
    }
    job.extend(recorded);
    if (job.end_frame < planned_end && options.warn) {
      options.warn(
          fmt::format("the run is cut short from frames {0}:{1} to {0}:{2}; to undo that, resume "
                      "with --frames {0}:{1}",
                      job.first_frame, planned_end, job.end_frame));
    }
  }

  RunRecord record_;
  FrameSet frames_;
  bool is_new_ = false;
  std::optional<FolderWriter> writer_;
};

bool holds_labels(const std::vector<File>& files, std::uint64_t frame) {
  const auto record =
      std::ranges::find(files, frame::label_record_file(frame).string(), &File::path);
  return record != files.end() && formats::has_labels(record->bytes);
}

/// Without a writer it is a dry run.
RunSummary make_frames(const Scene& scene, const RunOptions& options, const Job& job,
                       const FrameSet& frames, Frames finished, const FolderWriter* writer) {
  RunSummary summary = empty_summary(scene, job.seed);
  summary.kept = finished.size();
  FrameQueue queue(frames, std::move(finished), options.progress);
  DiskWatch disk(options.folder, queue.total());
  bool lacks_labels =
      frame::has(job.outputs, Output::coco) || frame::has(job.outputs, Output::yolo);
  queue.run(options.threads, [&] {
    spawn::Spawner spawner(scene.contents().world);
    Arrangement arrangement;
    while (const std::optional<std::uint64_t> frame = queue.next()) {
      spawner.arrange(job.seed, *frame, arrangement);
      std::vector<File> files;
      if (writer != nullptr) files = scene.files(arrangement, job.outputs);
      for (const File& file : files) writer->write(file.path, file.bytes);
      queue.finish([&] {
        add_frame(summary, arrangement);
        if (writer == nullptr || !options.warn) return;
        if (const auto warning = disk.add(files)) options.warn(*warning);
        lacks_labels = lacks_labels && !holds_labels(files, *frame);
      });
    }
  });
  if (lacks_labels && summary.frames > 0 && options.warn) {
    options.warn(
        fmt::format("no image of the {} made has a label; check where the cameras look, and the "
                    "thresholds under 'labels'",
                    counted(summary.frames, "frame")));
  }
  return summary;
}

}  // namespace

RunSummary run(const Scene& scene, const RunOptions& options) {
  if (options.write.empty() && !options.resume) {
    const Job job = asked_job(scene, options);
    const FrameSet frames{{job.first_frame, job.end_frame}, options.shard.value_or(Shard())};
    return make_frames(scene, options, job, frames, {}, nullptr);
  }
  Visit visit(scene, options);
  try {
    visit.write_shared_files(scene);
    RunSummary summary = make_frames(scene, options, visit.job(), visit.frames(),
                                     visit.finished_frames(options.threads), &visit.writer());
    summary.missing =
        complete(visit.writer(), visit.frames(), visit.job().outputs, options.threads);
    return summary;
  } catch (...) {
    visit.give_up();
    throw;
  }
}

std::vector<FrameRange> start_run(const Scene& scene, const RunOptions& options) {
  const Visit visit(scene, options);
  visit.write_shared_files(scene);
  std::vector<FrameRange> left;
  std::uint64_t next = visit.frames().range.first;
  Frames finished = visit.finished_frames(options.threads);
  finished.push_back(visit.frames().range.end);
  for (const std::uint64_t frame : finished) {
    if (frame > next) left.push_back({next, frame});
    next = frame + 1;
  }
  return left;
}

RunSummary run_chunk(const Scene& scene, const RunOptions& options) {
  const RunRecord record = make_record(scene, asked_job(scene, options));
  const Job job = agree_with_folder(options.folder, record);
  const FrameSet frames{{record.job.first_frame, record.job.end_frame},
                        options.shard.value_or(Shard())};
  if (frames.range.first < job.first_frame || frames.range.end > job.end_frame) {
    throw InputError({options.folder.string()},
                     fmt::format("frames {}:{} are not among this run's, {}:{}", frames.range.first,
                                 frames.range.end, job.first_frame, job.end_frame));
  }
  prepare(scene, job.outputs, options.threads);
  const FolderWriter writer{FolderLock(options.folder)};
  const FrameFiles files(record.scene, job.outputs);
  Frames finished;
  for (std::uint64_t frame = frames.first(); frame < frames.range.end;
       frame += frames.shard.count) {
    if (files.is_finished(options.folder, frame)) finished.push_back(frame);
  }
  return make_frames(scene, options, job, frames, std::move(finished), &writer);
}

}  // namespace populace
