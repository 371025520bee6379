// Against the recorded outputs of MPFB: the sample beside this file, and all of them where present.
#include <fstream>

#include <gtest/gtest.h>

#include "conditions/record.hpp"
#include "core/field.hpp"
#include "support/files.hpp"

namespace populace {
namespace {

namespace fs = std::filesystem;

fs::path sample_folder() { return testing::source_folder() / "tests/people/sample"; }
fs::path full_folder() { return testing::data_folder() / "reference/people"; }

std::vector<Document> read_lines(const fs::path& path) {
  std::vector<Document> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    lines.push_back(parse_document(line, path.string(), Syntax::json));
  }
  return lines;
}

void expect_same(const Field& ours, const Field& theirs) {
  ASSERT_EQ(ours.node().kind, theirs.node().kind) << theirs.path();
  ASSERT_EQ(ours.node().children.size(), theirs.node().children.size()) << theirs.path();
  if (theirs.is(Node::Kind::map)) {
    for (const Field& member : theirs.members()) expect_same(ours.get(member.key()), member);
  } else if (theirs.is(Node::Kind::list)) {
    const std::vector<Field> items = ours.items();
    auto item = items.begin();
    for (const Field& expected : theirs.items()) expect_same(*item++, expected);
  } else if (theirs.is(Node::Kind::number)) {
    EXPECT_NEAR(ours.number(), theirs.number(), 1e-12) << theirs.path();
  } else {
    EXPECT_EQ(ours.node().text, theirs.node().text) << theirs.path();
  }
}

Document record_of(const Person& person, const BatchPlacement* placement = nullptr) {
  std::string json;
  append_person_json(json, person, placement);
  return parse_document(json, "record", Syntax::json);
}

void expect_person(const Person& person, PythonRandom& random, const Field& expected) {
  const Document record = record_of(person);
  EXPECT_EQ(record.root.children.size(), expected.members().size() - 2);
  for (const Field& member : Field(record).members()) {
    expect_same(member, expected.get(member.key()));
  }
  EXPECT_EQ(random.random(), expected.get("next_random").number());
}

/// What the sampler does, through the single functions.
Person draw_by_steps(const PersonOptions& settings, const Seed& seed, PythonRandom& random) {
  const Preset& preset = settings.preset;
  const Catalog& catalog = settings.catalog;
  Person person;
  person.seed = seed;
  const Phenotype& body = person.phenotype = randomize_macro_info_dict(preset, random);
  person.description = describe_macro_info_dict(body, seed, preset.phenotype);
  person.details = pick_random_details(preset.details, settings.detail_sections, random);
  person.skin = pick_random_skin(preset, body, catalog.skins, random);
  for (const BodyPart part : get_bodypart_types()) {
    const BodyPartSpec& spec = preset.assets.bodyparts[part];
    const Candidate*& pick = person.bodyparts[part];
    if (part != BodyPart::eyes) {
      pick = pick_random_bodypart(spec, body, catalog.bodyparts[part], random);
    } else if (spec.mode != EyesMode::none) {
      pick = &catalog.bodyparts[part].at(spec.mode == EyesMode::low_poly ? 0 : 1);
    }
    if (pick == nullptr || !spec.randomize_alt_materials) continue;
    if (spec.material_type == "PROCEDURAL_EYES") continue;
    person.materials[part] =
        pick_random_alternative_material(pick->default_material, pick->materials, random);
  }
  person.clothes = pick_random_clothes(preset.assets.clothes, body, catalog.clothes, random);
  return person;
}

Preset preset_of(const fs::path& folder, const Field& line) {
  Warnings warnings;
  return load_preset(line.get("preset").text() + ".json", warnings, folder / "presets");
}

void expect_people(const fs::path& folder, const DetailSections& sections, std::size_t count) {
  Warnings warnings;
  PersonOptions settings;
  settings.catalog = load_catalog(folder / "catalog.json", warnings);
  settings.detail_sections = sections;
  const std::vector<Document> lines = read_lines(folder / "characters.jsonl");
  EXPECT_EQ(lines.size(), count);
  for (const Document& line : lines) {
    const Field expected(line);
    SCOPED_TRACE(expected.get("preset").text() + " " + expected.get("seed").text());
    settings.preset = preset_of(folder, expected);
    const Seed seed = expected.get("seed").whole(0, UINT64_MAX);
    PythonRandom random(seed);
    expect_person(PersonSampler(settings).draw(seed, random), random, expected);
    random = PythonRandom(seed);
    expect_person(draw_by_steps(settings, seed, random), random, expected);
  }
}

void expect_batches(const fs::path& folder, std::size_t count) {
  const std::vector<Document> lines = read_lines(folder / "batches.jsonl");
  EXPECT_EQ(lines.size(), count);
  for (const Document& line : lines) {
    const Field expected(line);
    SCOPED_TRACE(expected.get("preset").text());
    const Seed base = expected.get("base_seed").whole(0, UINT64_MAX);
    const std::vector<std::int64_t> seeds = derive_character_seeds(base, 12);
    EXPECT_EQ(std::vector<double>(seeds.begin(), seeds.end()), expected.get("seeds").numbers(12));
    PythonRandom random(base);
    const auto places = compute_batch_placements(preset_of(folder, expected).batch, 12, random);
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Document record = record_of({}, &places[i]);
      expect_same(Field(record).get("placement"), expected.get("placements").items().at(i));
    }
  }
}

void expect_saved_alike(const fs::path& folder, std::size_t count) {
  const testing::TemporaryFolder scratch;
  std::size_t seen = 0;
  for (const auto& entry : fs::directory_iterator(folder / "presets")) {
    const fs::path& path = entry.path();
    Warnings warnings;
    const fs::path saved = scratch.path() / "saved.json";
    serialize_spec_to_json_file(deserialize_spec_from_json_file(path, warnings), saved);
    EXPECT_EQ(read_file(saved, mebibyte), read_file(path, mebibyte)) << path;
    if (!path.stem().string().starts_with("varied")) {
      EXPECT_EQ(warnings, Warnings()) << path;
    }
    ++seen;
  }
  EXPECT_EQ(seen, count);
}

TEST(Sample, People) { expect_people(sample_folder(), {}, 15); }
TEST(Sample, Batches) { expect_batches(sample_folder(), 4); }
TEST(Sample, PresetsSaveToTheSameBytes) { expect_saved_alike(sample_folder(), 5); }

TEST(Sample, TheDefaultPresetIsMpfbs) {
  EXPECT_EQ(serialize_spec_to_json_string(get_default_phenotype_spec()),
            read_file(sample_folder() / "presets/default.json", mebibyte));
}

TEST(Reference, People) {
  SKIP_WITHOUT_DATA();
  const fs::path targets = testing::data_folder() / "makehuman/mpfb/targets/target.json";
  expect_people(full_folder(), load_detail_sections(targets), 460);
}

TEST(Reference, Batches) {
  SKIP_WITHOUT_DATA();
  expect_batches(full_folder(), 23);
}

TEST(Reference, PresetsSaveToTheSameBytes) {
  SKIP_WITHOUT_DATA();
  expect_saved_alike(full_folder(), 23);
}

}  // namespace
}  // namespace populace
