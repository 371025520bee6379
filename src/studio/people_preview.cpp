#include "studio/people_preview.hpp"

#include "bodies/figure_maker.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "formats/person_record.hpp"

namespace populace::studio {
namespace {

/// More would take seconds to make and to draw.
constexpr std::uint64_t most_shown = 50;

struct Shown {
  std::string record;
  PackedModel model;
};

Shown make(const frame::Troupe& troupe, const Call& call) {
  const std::shared_ptr<const PlacedPerson> placed = troupe.draw(call.seed);
  const auto figure = troupe.scene().assets.front().front().figures->figure_of(placed);
  return {formats::person_record(*placed, troupe.source(), call.place ? &*call.place : nullptr),
          pack(stage::make_drawable("person", figure->mesh, Mat3(1)))};
}

}  // namespace

std::uint64_t count_people(const PeopleExportOptions& options) {
  return options.batch ? std::max<std::int64_t>(options.preset.value().batch.count, 0) : 1;
}

std::vector<Call> call_people(const PeopleExportOptions& options, std::size_t count) {
  if (!options.batch) return {{options.seed}};
  PythonRandom random(options.seed);
  const auto places = compute_batch_placements(options.preset.value().batch, count, random);
  std::vector<Call> calls;
  for (const std::int64_t seed : derive_character_seeds(options.seed, count)) {
    calls.push_back({seed, places[calls.size()]});
  }
  return calls;
}

frame::Troupe PeoplePreview::troupe(const PeopleExportOptions& options, Warnings& warnings) {
  return {options, options.preset.value(), *open_, warnings};
}

Reply PeoplePreview::show(const PeopleExportOptions& options, Bundle bundle) {
  Warnings warnings;
  const frame::Troupe cast = troupe(options, warnings);
  const std::uint64_t count = count_people(options);
  if (count > most_shown) {
    warnings.push_back("batch.count: the view shows the first " + with_commas(most_shown) + " of " +
                       with_commas(count) + " people");
  }
  const std::vector<Call> calls = call_people(options, std::min(count, most_shown));
  std::vector<Shown> people(calls.size());
  parallel_for(calls.size(), [&](std::size_t index) { people[index] = make(cast, calls[index]); });

  JsonWriter json;
  json.begin_object().key("warnings").list(warnings);
  json.key("library_faults").list(open_->faults()).key("people").begin_list();
  for (std::size_t index = 0; index < calls.size(); ++index) {
    // The seed again as text, since the page's numbers would round the record's.
    json.begin_object().field("seed", calls[index].seed.text());
    json.field("model", bundle.add(people[index].model));
    json.key("record").raw(people[index].record).end();
  }
  return bundle.finish(json.end().end().take());
}

}  // namespace populace::studio
