#include "frame/people_export.hpp"

#include <algorithm>
#include <numbers>

#include <fmt/core.h>

#include "core/files.hpp"
#include "core/parallel.hpp"
#include "core/rotation.hpp"
#include "core/text.hpp"
#include "formats/glb.hpp"
#include "formats/person_record.hpp"
#include "formats/usd.hpp"
#include "frame/troupe.hpp"
#include "people/creation.hpp"

namespace populace {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t most_in_a_file = 500;
constexpr std::uint64_t most_in_a_folder = 100'000;
constexpr std::array<std::string_view, 2> format_names = {"glb", "usd"};

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return !path.empty() && (!path.has_extension() || fs::is_directory(path, ignored));
}

/// Empty where the name gives none.
std::string_view format_of(const fs::path& file) {
  const std::string extension = ascii_lower(file.extension().string());
  if (extension == ".usda" || extension == ".usd") return "usd";
  return extension == ".glb" ? "glb" : "";
}

bool wants_usd(const PeopleExportOptions& options) {
  const std::string path = quote(options.path.string());
  const std::string format = ascii_lower(options.format);
  if (!is_people_export_path(options.path)) {
    throw InputError(fmt::format(
        "cannot write people to {}; end the name in .glb or .usda, or in / for a file for each",
        path));
  }
  if (!format.empty() && std::ranges::count(format_names, format) == 0) {
    throw InputError(
        fmt::format("there is no format {}; {}", quote(format), suggest(format, format_names)));
  }
  if (is_folder(options.path)) return format == "usd";
  if (!format.empty() && format != format_of(options.path)) {
    throw InputError(fmt::format("{} is not a name for the format {}", path, quote(format)));
  }
  return format_of(options.path) == "usd";
}

/// With their seeds and places, and nothing drawn yet.
std::vector<ExportedPerson> line_up(const PeopleExportOptions& options, const BatchSpec& batch,
                                    bool is_apart) {
  const std::uint64_t count =
      options.count.value_or(options.batch ? std::max<std::int64_t>(batch.count, 0) : 1);
  if (count == 0) throw InputError("the batch has nobody in it; give a count of 1 or more");
  if (count > (is_apart ? most_in_a_folder : most_in_a_file)) {
    throw InputError(fmt::format(
        "{} people are too many: a file holds up to {}, and a folder, with a file for each, {}",
        with_commas(count), with_commas(most_in_a_file), with_commas(most_in_a_folder)));
  }
  std::vector<ExportedPerson> people(count);
  people.front().person.seed = options.seed;
  if (!options.count && !options.batch) return people;
  PythonRandom random(options.seed);
  const std::vector<BatchPlacement> places = compute_batch_placements(batch, count, random);
  const std::vector<std::int64_t> seeds = derive_character_seeds(options.seed, count);
  for (std::size_t i = 0; i < count; ++i) {
    people[i].person.seed = seeds[i];
    people[i].placement = places[i];
  }
  return people;
}

class Exporter {
 public:
  Exporter(const frame::Troupe& troupe, double units_per_metre, bool is_usd)
      : scale_(units_per_metre) {
    if (is_usd) {
      usd_.emplace(troupe.scene(), units_per_metre);
    } else {
      glb_.emplace(troupe.scene());
    }
  }

  [[nodiscard]] Placement place(std::shared_ptr<const PlacedPerson> person, std::size_t index,
                                const BatchPlacement& spot) const {
    Placement placement;
    placement.index = index;
    placement.position = {scale_ * spot.x, scale_ * spot.y, 0};
    placement.rotation = to_quaternion(yaw_rotation(spot.rotation_z * 180 / std::numbers::pi));
    placement.scale = scale_;
    placement.person = std::move(person);
    return placement;
  }

  void write(const fs::path& file, std::vector<Placement> placements) const {
    Arrangement arrangement;
    arrangement.placements = std::move(placements);
    formats::SharedFiles images;
    const std::string bytes = usd_ ? usd_->write(arrangement, &images) : glb_->write(arrangement);
    for (const auto& [name, image] : images) {
      // They are named by their content.
      const fs::path path = file.parent_path() / name;
      if (std::error_code ignored; !fs::exists(path, ignored)) write_in_folder(path, image);
    }
    write_in_folder(file, bytes);
  }

 private:
  static void write_in_folder(const fs::path& path, std::string_view bytes) {
    if (path.has_parent_path()) make_folder(path.parent_path());
    write_file(path, bytes);
  }

  double scale_;
  std::optional<formats::GlbWriter> glb_;
  std::optional<formats::UsdWriter> usd_;
};

}  // namespace

bool is_people_export_path(const fs::path& path) {
  return is_folder(path) || !format_of(path).empty();
}

ExportedPeople export_people(const PeopleExportOptions& options) {
  const bool is_usd = wants_usd(options);
  const bool is_apart = is_folder(options.path);
  const Preset preset = options.preset.value_or(get_adults_spec());
  ExportedPeople result{line_up(options, preset.batch, is_apart), {}};
  if (!options.preset) {
    result.warnings.emplace_back("no preset is given, so the built-in 'adults' is used");
  }
  const frame::Troupe troupe(options, preset, result.warnings);
  const Exporter exporter(troupe, people::units_per_metre(preset.creation), is_usd);

  const std::size_t count = result.people.size();
  std::vector<Placement> together(is_apart ? 0 : count);
  const auto make = [&](std::size_t index) {
    ExportedPerson& entry = result.people[index];
    const std::shared_ptr<const PlacedPerson> placed = troupe.draw(entry.person.seed);
    entry.person = placed->person;
    entry.record = formats::person_record(*placed, troupe.source(),
                                          entry.placement ? &*entry.placement : nullptr);
    entry.file = options.path;
    if (is_apart) {
      entry.file /= fmt::format("{:06}_{}.{}", index, placed->seed, is_usd ? "usda" : "glb");
      exporter.write(entry.file, {exporter.place(placed, 0, {})});
    } else {
      together[index] = exporter.place(placed, index, entry.placement.value_or(BatchPlacement()));
    }
  };
  with_threads(options.threads, [&] {
    const std::size_t block = std::size_t{8} * thread_count();
    for (std::size_t first = 0; first < count; first += block) {
      if (options.progress) options.progress(first, count);
      parallel_for(std::min(block, count - first), [&](std::size_t i) { make(first + i); });
    }
    if (!is_apart) exporter.write(options.path, std::move(together));
  });
  if (options.progress) options.progress(count, count);
  return result;
}

}  // namespace populace
