#include <fmt/format.h>

#include "core/text.hpp"
#include "dataset/report/study.hpp"
#include "frame/outputs.hpp"
#include "populace/version.hpp"
#include "scene/imaging.hpp"

namespace populace::reporting {
namespace {

using Level = Finding::Level;

/// Of one kind. The rest are counted.
constexpr std::size_t most_alike = 3;
// The shares from which each is worth a word.
constexpr double many_empty = 0.1;
constexpr double many_dropped = 0.25;
constexpr double rare_class = 0.01;

/// Empty where no change can be named, or none was of use when it was tried.
std::string best_of(std::span<const Remedy> remedies) {
  if (remedies.empty()) return {};
  const auto& [advice, trial] = remedies.front();
  return advice.edits.empty() || (trial && !trial->is_gain()) ? "" : describe(advice) + '.';
}

class Finder {
 public:
  explicit Finder(const Study& study)
      : study_(study), scene_(study.record.scene), tally_(study.tally) {}

  std::vector<Finding> find() {
    check_files();
    if (tally_.summary.frames > 0) {
      check_populations();
      check_assets();
      check_cameras();
    }
    if (total(tally_.labels.images) > 0) {
      check_images();
      check_classes();
    }
    if (tally_.people.minors > 0) {
      add(Level::note, "people", "{} of the people are under 18.",
          percent(share_of(tally_.people.minors, tally_.people.count)));
    }
    std::ranges::stable_sort(findings_, {}, &Finding::level);
    return std::move(findings_);
  }

 private:
  /// Findings of one kind, each with how bad it is.
  struct Entry {
    double weight = 0;
    std::string text;
    std::string advice{};
  };
  using Ranked = std::vector<Entry>;

  template <typename... Values>
  void add(Level level, std::string_view section, fmt::format_string<Values...> text,
           Values&&... values) {
    findings_.push_back({level, section, fmt::format(text, std::forward<Values>(values)...)});
  }

  void add_worst(Level level, std::string_view section, Ranked found, std::string_view noun) {
    std::ranges::stable_sort(found, std::greater(), &Entry::weight);
    for (std::size_t i = 0; i < std::min(found.size(), most_alike); ++i) {
      findings_.push_back({level, section, found[i].text, found[i].advice});
    }
    if (found.size() <= most_alike) return;
    findings_.back().text +=
        fmt::format(" Likewise {} more of the {}.", with_commas(found.size() - most_alike), noun);
  }

  void check_files() {
    const Coverage& coverage = study_.coverage;
    if (tally_.damaged_count > 0) {
      add(Level::problem, "run", "{} {} missing or unreadable: {}{}.",
          counted(tally_.damaged_count, "file"), tally_.damaged_count == 1 ? "is" : "are",
          tally_.first_damaged.begin()->first, tally_.damaged_count == 1 ? "" : " and others");
    }
    if (coverage.shard_count > 0) {
      add(Level::problem, "run",
          "The run is unfinished: it has {} of {}, from {} of {} shards. Run the other shards, or "
          "join their folders with 'populace merge'.",
          with_commas(coverage.found), counted(coverage.found + coverage.missing, "frame"),
          coverage.shards.size(), coverage.shard_count);
    } else if (coverage.missing > 0) {
      add(Level::problem, "run", "The run is unfinished: it has {} of {}. Finish it with --resume.",
          with_commas(coverage.found), counted(coverage.found + coverage.missing, "frame"));
    }
    if (study_.scene_problem.empty()) return;
    // Another version may well make other frames.
    const bool is_expected = study_.loaded && study_.record.program_version != version();
    add(is_expected ? Level::note : Level::warning, "run",
        "The run's frames cannot be made again: {}.", study_.scene_problem);
  }

  void check_populations() {
    Ranked never, often, unasked;
    std::vector<const Case*> largest(scene_.populations.size());
    for (const Case& one : study_.cases) {
      if (largest[one.population] == nullptr) largest[one.population] = &one;
    }
    for (std::size_t i = 0; i < largest.size(); ++i) {
      const PopulationTally& books = tally_.summary.populations[i].tally;
      const std::string name = quote(scene_.populations[i].name);
      const double refused = share_of(books.refused, books.requested);
      if (largest[i] == nullptr) {
        if (books.requested == 0) unasked.push_back({0, name + " made no requests in any frame."});
        continue;
      }
      const std::string_view why = meaning_of(largest[i]->reason, scene_.populations[i]);
      const std::string advice = best_of(largest[i]->remedies);
      if (books.placed == 0) {
        never.push_back({static_cast<double>(books.requested),
                         fmt::format("Nothing of {} was placed: {}.", name, why), advice});
      } else if (refused >= many_refused) {
        often.push_back(
            {refused,
             fmt::format("{} of {} was refused, most often: {}.", percent(refused), name, why),
             advice});
      }
    }
    add_worst(Level::problem, "refusals", never, "populations");
    add_worst(Level::warning, "refusals", often, "populations");
    add_worst(Level::warning, "populations", unasked, "populations");
  }

  void check_assets() {
    Ranked found;
    for (std::size_t i = 0; i < scene_.populations.size(); ++i) {
      const scene::Population& rules = scene_.populations[i];
      const std::vector<AssetShares> assets = asset_shares(study_, i);
      for (std::size_t j = 0; j < assets.size(); ++j) {
        if (!assets[j].is_short) continue;
        found.push_back(
            {1 - assets[j].placed / assets[j].intended,
             fmt::format(
                 "Refusals bias {}: {} is {} of what was asked for, but {} of what was placed.",
                 quote(rules.name), quote(scene_.pools[rules.pool].assets[j].name),
                 percent(assets[j].intended), percent(assets[j].placed))});
      }
    }
    add_worst(Level::warning, "assets", found, "assets");
  }

  void check_cameras() {
    Ranked never, often;
    for (std::size_t i = 0; i < tally_.cameras.size(); ++i) {
      const double refused = share_of(total(tally_.cameras[i].refused), tally_.summary.frames);
      if (refused < many_refused) continue;
      const auto own = std::ranges::find(study_.camera_cases, i, &CameraCase::camera);
      (refused == 1 ? never : often)
          .push_back({refused,
                      fmt::format("The camera {} was refused in {} of the frames.",
                                  quote(scene_.imaging->camera_names[i]), percent(refused)),
                      own != study_.camera_cases.end() ? best_of(own->remedies) : ""});
    }
    add_worst(Level::problem, "cameras", never, "cameras");
    add_worst(Level::warning, "cameras", often, "cameras");
  }

  void check_images() {
    const LabelTally& labels = tally_.labels;
    const double empty = share_of(total(labels.empty_images), total(labels.images));
    if (empty >= many_empty) {
      add(empty == 1 ? Level::problem : Level::warning, "labels",
          "{} of the images have no label. Aim the cameras at a population, or give them "
          "'must_see'.",
          percent(empty));
    }
    const double dropped =
        share_of(total(labels.dropped), total(labels.dropped) + total(labels.labels));
    if (dropped >= many_dropped) {
      add(Level::warning, "labels",
          "{} of the objects in view have no label, most often for being below labels.{}.",
          percent(dropped),
          drop_reason_names[std::ranges::max_element(labels.dropped) - labels.dropped.begin()]);
    }
  }

  void check_classes() {
    std::uint64_t most = 0;
    for (const auto& [name, counts] : tally_.classes) most = std::max(most, total(counts.labels));
    const BySplit& images = tally_.labels.images;
    Ranked unseen, one_sided, rare;
    for (const std::string& name : scene_.imaging->classes) {
      const BySplit& labels = tally_.classes.at(name).labels;
      const double share = share_of(total(labels), most);
      if (total(labels) == 0) {
        unseen.push_back({0, fmt::format("The class {} has no label in any image.", quote(name))});
      } else if (images[0] > 0 && images[1] > 0 && (labels[0] == 0 || labels[1] == 0)) {
        one_sided.push_back({share, fmt::format("The class {} has no label for {}.", quote(name),
                                                labels[0] == 0 ? "training" : "validation")});
      } else if (share < rare_class) {
        rare.push_back(
            {-share, fmt::format("The class {} is rare: {}, against {} of the commonest.",
                                 quote(name), counted(total(labels), "label"), with_commas(most))});
      }
    }
    add_worst(Level::warning, "classes", unseen, "classes");
    add_worst(Level::warning, "classes", one_sided, "classes");
    add_worst(Level::note, "classes", rare, "classes");
  }

  const Study& study_;
  const scene::Description& scene_;
  const Tally& tally_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> find_what_matters(const Study& study) { return Finder(study).find(); }

std::vector<std::string> find_left_out(const Study& study) {
  std::vector<std::string> gaps;
  if (!frame::needs_pictures(study.record.job.outputs)) {
    gaps.emplace_back("labels, box sizes and occlusion, as the run made no images");
  } else if (total(study.tally.labels.frames) == 0) {
    gaps.emplace_back("labels, box sizes and occlusion, as no labels could be read");
  }
  if (study.previews.empty()) {
    gaps.emplace_back("samples, as no preview, colour image or plan could be read");
  }
  if (!study.loaded) gaps.emplace_back("the plan under the maps, as the assets are not at hand");
  if (study.replayed.empty()) {
    gaps.emplace_back(
        "maps of failed attempts and trials of the advice, as no frame was made again");
  }
  return gaps;
}

}  // namespace populace::reporting
