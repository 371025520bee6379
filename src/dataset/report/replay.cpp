#include "core/field.hpp"
#include "core/parallel.hpp"
#include "dataset/report/study.hpp"
#include "scene/imaging.hpp"
#include "scene/person_source.hpp"
#include "scene/reader.hpp"
#include "spawn/spawner.hpp"

namespace populace::reporting {
namespace {

// Work is counted in attempts, and never in seconds, so that a report repeats.
constexpr double work_of_mannequin = 1'000;
constexpr double work_of_makehuman = 20'000;
constexpr double work_of_group = 500;  // It may hold people.
constexpr double work_of_camera_attempt = 20;
constexpr double work_of_triangle = 0.5;
constexpr double work_for_maps = 3'000'000;
constexpr double work_for_trial = 200'000;
constexpr double work_for_all_trials = 4'000'000;
constexpr std::size_t most_trial_frames = 20;
constexpr std::size_t most_trials = 48;
/// How much of the share refused a change must take off to have helped.
constexpr double clear_gain = 0.2;
constexpr double least_gain = 0.05;

/// Each population, and then each camera as a population of one.
using Books = std::vector<PopulationTally>;

Books books_of(const Arrangement& frame, const scene::Imaging& imaging) {
  Books books = frame.populations;
  books.resize(books.size() + imaging.camera_names.size(), {1, 0, 1});
  for (const Camera& camera : frame.cameras) {
    books[frame.populations.size() + camera.index] = {1, 1, 0};
  }
  return books;
}

/// What one placement of a population costs.
double work_of_placement(const scene::Description& scene, std::size_t population) {
  const scene::Population& rules = scene.populations[population];
  double work = 1;
  for (const scene::Asset& asset : scene.pools[rules.pool].assets) {
    if (asset.group) work = std::max(work, work_of_group);
    if (!asset.person || rules.representation == Representation::instanced) continue;
    const bool is_mannequin = asset.person->body == scene::BodyKind::mannequin;
    work = std::max(work, is_mannequin ? work_of_mannequin : work_of_makehuman);
  }
  return work;
}

double work_of(const scene::Description& scene, std::size_t population,
               const PopulationTally& books) {
  return static_cast<double>(total(books.rejections)) +
         static_cast<double>(books.placed + std::min(books.refused, total(books.rejections))) *
             work_of_placement(scene, population);
}

double work_of_frame(const Study& study) {
  const Tally& tally = study.tally;
  double work = 0;
  for (std::size_t i = 0; i < tally.summary.populations.size(); ++i) {
    work += work_of(study.record.scene, i, tally.summary.populations[i].tally);
  }
  for (const CameraTally& camera : tally.cameras) {
    work += work_of_camera_attempt * static_cast<double>(camera.placed + camera.refused_attempts);
  }
  return 1 + work / static_cast<double>(tally.summary.frames);
}

std::size_t affordable(double budget, double each, std::size_t most) {
  return static_cast<std::size_t>(std::clamp(budget / each, 1.0, static_cast<double>(most)));
}

bool are_alike(const PopulationTally& a, const PopulationTally& b) {
  return a.requested == b.requested && a.placed == b.placed && a.rejections == b.rejections;
}

Books sum(std::span<const Books> frames) {
  Books all(frames.front().size());
  for (const Books& frame : frames) {
    for (std::size_t i = 0; i < all.size(); ++i) add_books(all[i], frame[i]);
  }
  return all;
}

/// By frame.
std::vector<Books> arrange_all(const scene::LoadedScene& scene, std::uint64_t seed,
                               std::span<const std::uint64_t> frames,
                               const spawn::FailureObserver& observer) {
  Warnings ignored;
  const world::World world(scene, ignored);
  std::vector<Books> books(frames.size());
  parallel_for(frames.size(), [&](std::size_t i) {
    spawn::Spawner spawner(world);
    spawner.observe(observer);
    Arrangement frame;
    spawner.arrange(seed, frames[i], frame);
    books[i] = books_of(frame, *scene.description.imaging);
  });
  return books;
}

/// The remedies for one row of the books.
struct Inquiry {
  std::size_t row = 0;
  double gain = 0;  ///< In place of clear_gain.
  bool is_large = false;
  std::vector<Remedy>* remedies = nullptr;
};

bool helps(const Remedy& remedy) { return remedy.trial && remedy.trial->helped; }

/// Makes the first replayed frames again with each remedy, for as long as the budget lasts.
class Trials {
 public:
  Trials(const Study& study, const scene::LoadedScene& loaded, std::span<const Books> replayed)
      : study_(study),
        loaded_(loaded),
        frames_(std::span(study.replayed).first(replayed.size())),
        before_(sum(replayed)),
        usual_work_(work_of_frame(study) * static_cast<double>(frames_.size())) {
    for (const Mesh& mesh : loaded.environment) {
      usual_work_ += work_of_triangle * static_cast<double>(mesh.triangles.size());
    }
  }

  std::optional<Trial> try_out(const Inquiry& inquiry, const std::vector<Edit>& edits) {
    const PopulationTally& before = before_[inquiry.row];
    if (edits.empty() || (before.refused == 0 && before.placed > 0)) return std::nullopt;
    auto known = std::ranges::find(done_, edits, &Outcome::first);
    if (known == done_.end()) {
      if (work_ >= work_for_all_trials || done_.size() == most_trials) return std::nullopt;
      known = done_.insert(known, {edits, run(edits)});
    }
    const Books& books = known->second;
    if (books.empty()) return std::nullopt;

    Trial trial{frames_.size(), before, books[inquiry.row]};
    for (std::size_t i = 0; i < study_.record.scene.populations.size(); ++i) {
      if (i == inquiry.row) continue;
      trial.others_before += before_[i].placed;
      trial.others_after += books[i].placed;
    }
    const double allowed = (1 - inquiry.gain) * share_of(before.refused, before.requested);
    trial.helped =
        trial.after.placed > 0 &&
        (before.placed == 0 || share_of(trial.after.refused, trial.after.requested) <= allowed);
    return trial;
  }

 private:
  using Outcome = std::pair<std::vector<Edit>, Books>;

  /// Empty where the changed scene cannot be run.
  Books run(const std::vector<Edit>& edits) {
    std::vector<Books> after;
    try {
      Inputs inputs;
      const Document document = edited(scene_, edits);
      scene::Description changed =
          scene::read_description(Field(document), loaded_.description.folder, inputs.warnings);
      changed.asset_folders = loaded_.description.asset_folders;
      after = arrange_all(scene::load_assets(std::move(changed), inputs), study_.record.job.seed,
                          frames_, {});
    } catch (const Error&) {
      work_ += usual_work_;
      return {};
    }
    double work = 0;
    for (const Books& frame : after) {
      for (std::size_t i = 0; i < study_.record.scene.populations.size(); ++i) {
        work += work_of(study_.record.scene, i, frame[i]);
      }
    }
    work_ += std::max(work, usual_work_);
    return sum(after);
  }

  const Study& study_;
  const scene::LoadedScene& loaded_;
  std::span<const std::uint64_t> frames_;
  Books before_;
  double usual_work_;
  Document scene_ = resolve(study_.record.scene);
  double work_ = 0;
  std::vector<Outcome> done_;
};

std::vector<Inquiry> list_inquiries(Study& study) {
  const std::vector<PopulationTotals>& populations = study.tally.summary.populations;
  std::vector<Inquiry> inquiries;
  inquiries.reserve(study.cases.size() + study.camera_cases.size());
  for (Case& one : study.cases) {
    // Curing a lesser reason cannot take much off the whole.
    const double part = share_of(one.refused, populations[one.population].tally.refused);
    const double refused = share_of(one.refused, populations[one.population].tally.requested);
    inquiries.push_back({one.population, std::clamp(part / 2, least_gain, clear_gain),
                         one.refused == 0 || refused >= many_refused, &one.remedies});
  }
  for (CameraCase& one : study.camera_cases) {
    inquiries.push_back({populations.size() + one.camera, clear_gain, true, &one.remedies});
  }
  return inquiries;
}

/// The best first.
enum class Merit : std::uint8_t { helped, helped_by_placing_less, helped_a_little, untried, none };

Merit merit_of(const Remedy& remedy) {
  if (!remedy.trial) return Merit::untried;
  const Trial& trial = *remedy.trial;
  if (!trial.helped) return trial.is_gain() ? Merit::helped_a_little : Merit::none;
  return trial.after.placed < trial.before.placed ? Merit::helped_by_placing_less : Merit::helped;
}

/// What was of no use goes, unless there is nothing else; so does the untried, once one has helped.
void rank(std::vector<Remedy>& remedies) {
  std::ranges::stable_sort(remedies, {}, merit_of);
  if (remedies.empty() || merit_of(remedies.front()) == Merit::none) return;
  const Merit last_kept = helps(remedies.front()) ? Merit::helped_a_little : Merit::untried;
  std::erase_if(remedies, [&](const Remedy& remedy) { return merit_of(remedy) > last_kept; });
}

void try_remedies(Study& study, const scene::LoadedScene& loaded, std::span<const Books> replayed,
                  const std::function<void()>& tick) {
  const std::size_t frames = affordable(work_for_trial, work_of_frame(study),
                                        std::min(most_trial_frames, replayed.size()));
  Trials trials(study, loaded, replayed.first(frames));
  const std::vector<Inquiry> inquiries = list_inquiries(study);
  const auto try_some = [&](const Inquiry& inquiry, std::size_t most, bool stops_at_help) {
    for (std::size_t i = 0; i < std::min(most, inquiry.remedies->size()); ++i) {
      Remedy& remedy = (*inquiry.remedies)[i];
      tick();
      remedy.trial = trials.try_out(inquiry, remedy.advice.edits);
      if (stops_at_help && helps(remedy)) return;
    }
  };
  // The budget goes first on finding each large case one change that helps.
  for (const Inquiry& inquiry : inquiries) {
    if (inquiry.is_large) try_some(inquiry, SIZE_MAX, true);
  }
  for (const Inquiry& inquiry : inquiries) {
    try_some(inquiry, most_remedies, !inquiry.is_large);
    rank(*inquiry.remedies);
  }
}

}  // namespace

void replay(Study& study, const FrameReader& reader, std::span<const std::uint64_t> frames,
            std::size_t most_frames, const std::function<void()>& tick) {
  if (!study.loaded || frames.empty() || most_frames == 0) return;
  const scene::LoadedScene& loaded = *study.loaded;
  tick();
  HeatMaps& heat = study.heat;
  std::vector<Heat> failed = heat.failed;
  const std::vector<std::uint64_t> sample =
      spread_sample(frames, affordable(work_for_maps, work_of_frame(study), most_frames));
  const std::vector<Books> books =
      arrange_all(loaded, study.record.job.seed, sample, [&](const spawn::FailedAttempt& attempt) {
        heat.add(failed[attempt.population], attempt.point.value_or(Vec2(infinity)));
      });
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const Books recorded = books_of(reader.read(sample[i]).frame, *study.record.scene.imaging);
    if (std::ranges::equal(books[i], recorded, are_alike)) continue;
    study.scene_problem =
        "frame " + std::to_string(sample[i]) +
        " comes out otherwise when it is made again; the run was made by Populace " +
        study.record.program_version;
    return;
  }
  heat.failed = std::move(failed);
  study.replayed = sample;
  try_remedies(study, loaded, books, tick);
}

}  // namespace populace::reporting
