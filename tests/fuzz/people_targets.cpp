#include "assets/makehuman_library.hpp"
#include "bodies/figure_maker.hpp"
#include "conditions/record.hpp"
#include "core/document.hpp"
#include "fuzz/target.hpp"
#include "populace/person.hpp"

namespace populace::fuzz {
namespace {

/// With the companions' catalogue and detail sections, and a preset that picks from them.
PersonOptions usual_options() {
  Warnings warnings;
  PersonOptions options;
  options.catalog = load_catalog("catalog.json", warnings);
  options.detail_sections = load_detail_sections("target.json");
  return options;
}

void draw_people(const PersonOptions& options) {
  const PersonSampler sampler(options);
  PythonRandom random(1);
  for (const BatchPlacement& place : compute_batch_placements(options.preset.batch, 3, random)) {
    std::string record;
    append_person_json(record, sampler.draw(random.randint(1, 1000)), &place);
    try {
      parse_document(record, "record", Syntax::json);
    } catch (const InputError& error) {
      require(false, error.what());
    }
  }
}

Reader presets() {
  return [options = usual_options()](std::string_view text) mutable {
    Warnings warnings;
    options.preset = deserialize_spec_from_json_string(text, warnings);
    require(!serialize_spec_to_json_string(options.preset).empty(), "the preset cannot be saved");
    draw_people(options);
  };
}

Reader catalogs() {
  put("samples/catalog.json", bytes_of("catalog.json"));
  return [options = usual_options()](std::string_view text) mutable {
    Warnings warnings;
    options.catalog = load_catalog(put("catalog.json", text), warnings);
    draw_people(options);
  };
}

Reader detail_sections() {
  put("samples/target.json", bytes_of("target.json"));
  return [options = usual_options()](std::string_view text) mutable {
    options.detail_sections = load_detail_sections(put("target.json", text));
    draw_people(options);
  };
}

void read_rules(std::string_view text) {
  PersonOptions options;
  options.conditions = RuleSet::parse(text);
  for (const OnConflict policy : {OnConflict::repair, OnConflict::remove}) {
    PythonRandom random(1);
    condition_to_prompt(generate_condition(*options.conditions, random, policy));
    for (const TraitProbability& chance : condition_probabilities(*options.conditions, policy)) {
      require(chance.probability >= 0 && chance.probability < 1.001, "a chance is not a share");
    }
  }
  draw_people(options);
}

/// As far as a mannequin in a moment of the clip, and its animation.
Reader clips() {
  const bodies::PoseSources sources{
      ".", std::make_shared<const makehuman::Library>(std::vector<std::filesystem::path>()), ""};
  return [sources](std::string_view text) {
    bodies::Repertoire poses;
    Inputs inputs;
    poses.add({.name = put("clip.bvh", text), .is_clip = true}, sources, inputs);
    const bodies::DrawnPose pose = poses.draw(Random(1));
    PlacedPerson placed;
    placed.pose = pose.name;
    placed.moment = pose.moment;
    const bodies::FigureMaker maker(poses);
    const bodies::Figure figure = maker.make(placed);
    for (const Vec3& point : figure.mesh.positions) {
      require(std::isfinite(point.x + point.y + point.z), "the figure is not finite");
    }
    std::ignore = maker.animate(placed, figure);
  };
}

}  // namespace

std::vector<Target> people_targets() {
  return {
      {"preset", presets},
      {"catalog", catalogs},
      {"makehuman_sliders", detail_sections},
      {"rules", [] { return Reader(read_rules); }},
      {"bvh", clips},
  };
}

}  // namespace populace::fuzz
