#include "studio/frame_view.hpp"

#include "core/text.hpp"
#include "spawn/spawner.hpp"
#include "studio/guides.hpp"

namespace populace::studio {
namespace {

// More would take a browser seconds to read and draw. The tallies still count them all.
constexpr std::size_t most_placements = 50'000;
constexpr std::size_t most_refusals = 1'000;
constexpr std::size_t most_model_bytes = 512 * mebibyte;
/// For each population and reason.
constexpr std::size_t most_failures = 1'000;

using Failures = std::map<std::pair<std::uint32_t, Reason>, std::vector<Vec2>>;

void write_failures(JsonWriter& json, const Failures& failures, const scene::Description& scene,
                    const std::vector<Ground>& grounds) {
  json.key("failures").begin_list();
  for (const auto& [kind, points] : failures) {
    const scene::Population& rules = scene.populations[kind.first];
    json.begin_object().field("population", rules.name);
    json.field("reason", reason_names.at(static_cast<std::size_t>(kind.second)));
    json.key("points").begin_list();
    for (const Vec2& point : points) json.value(grounds[rules.zone].under(point));
    json.end().end();
  }
  json.end();
}

/// A placement with no model, a marker or one beyond the limit, is drawn as its bounds.
void write_cast(JsonWriter& json, Bundle& bundle, const stage::Cast& cast, Warnings& notes) {
  std::size_t bytes = 0;
  json.key("models").begin_list();
  for (const stage::Model& model : cast.models) {
    if (bytes > most_model_bytes) {
      notes.emplace_back("the view draws some things as boxes, since their meshes are so many");
      break;
    }
    const PackedModel packed = pack(stage::make_drawable(model.name, *model.mesh, Mat3(1)));
    bytes += packed.bytes.size();
    json.value(bundle.add(packed));
  }
  json.end().key("model_of").list(cast.model_of);
}

}  // namespace

Reply view_frame(const OpenScene& scene, std::uint64_t frame, Bundle bundle) {
  const scene::LoadedScene& loaded = scene.contents.loaded;
  Failures failures;
  spawn::Spawner spawner(scene.contents.world);
  spawner.observe([&](const spawn::FailedAttempt& attempt) {
    if (!attempt.point) return;
    std::vector<Vec2>& points = failures[{attempt.population, attempt.reason}];
    if (points.size() < most_failures) points.push_back(*attempt.point);
  });
  Arrangement arrangement;
  spawner.arrange(loaded.description.seed, frame, arrangement);

  Warnings notes = scene.contents.inputs.warnings;
  if (arrangement.placements.size() > most_placements) {
    notes.push_back("the view shows the first " + with_commas(most_placements) + " of " +
                    counted(arrangement.placements.size(), "placement"));
    arrangement.placements.resize(most_placements);
  }
  arrangement.refusals.resize(std::min(arrangement.refusals.size(), most_refusals));

  JsonWriter json;
  json.begin_object().key("manifest").raw(scene.contents.encode(arrangement, Output::manifest));
  json.field("origin", loaded.local_origin).key("environment").begin_list();
  for (std::size_t item = 0; item < scene.environment.size(); ++item) {
    json.begin_object().field("name", loaded.description.environment[item].name);
    json.field("model", bundle.add(scene.environment[item])).end();
  }
  json.end();
  write_cast(json, bundle, scene.stage.cast(arrangement), notes);
  const std::vector<Ground> grounds = grounds_of(scene.contents.world);
  write_guides(json, bundle, scene.contents.world, grounds);
  write_failures(json, failures, loaded.description, grounds);
  return bundle.finish(json.key("warnings").list(notes).end().take());
}

}  // namespace populace::studio
