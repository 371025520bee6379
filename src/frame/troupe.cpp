#include "frame/troupe.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "bodies/figure_maker.hpp"
#include "bodies/makehuman_figures.hpp"
#include "bodies/wear.hpp"
#include "core/text.hpp"
#include "people/creation.hpp"
#include "scene/imaging.hpp"
#include "scene/person_source.hpp"
#include "scene/words.hpp"

namespace populace::frame {
namespace {

using scene::BodyKind;

BodyKind choose_body(const PeopleExportOptions& options, const makehuman::Library& library,
                     Warnings& warnings) {
  const bool needs_makehuman = !options.rig.empty() || !options.proxy.empty();
  if (options.body.empty()) {
    if (needs_makehuman || !options.assets.empty() || !library.roots().empty()) {
      return BodyKind::makehuman;
    }
    warnings.push_back(fmt::format(
        "there is no MakeHuman library, so the bodies are mannequins; for real ones, {}",
        makehuman::where_to_get_a_library));
    return BodyKind::mannequin;
  }
  if (options.body == "makehuman") return BodyKind::makehuman;
  if (options.body != "mannequin") {
    throw InputError(fmt::format("there is no body {}; {}", quote(options.body),
                                 suggest(options.body, scene::words::bodies)));
  }
  if (needs_makehuman) {
    throw InputError("a mannequin has its own joints and skin; leave out the rig and the proxy");
  }
  return BodyKind::mannequin;
}

std::vector<WearRule> checked_wear(std::vector<WearRule> rules) {
  std::ranges::sort(rules, {}, &WearRule::kind);
  const auto is_share = [](double value) { return value >= 0 && value <= 1; };
  const auto is_color = [&](const auto& color) { return std::ranges::all_of(color, is_share); };
  for (const WearRule& rule : rules) {
    if (std::ranges::count(rules, rule.kind, &WearRule::kind) > 1) {
      throw InputError(quote(name_of(rule.kind)) + " is listed twice; remove one");
    }
    if (!is_share(rule.chance) || !std::ranges::all_of(rule.colors, is_color)) {
      throw InputError(fmt::format("the chance and the colours of {} must be from 0 to 1",
                                   quote(name_of(rule.kind))));
    }
  }
  return rules;
}

std::shared_ptr<const bodies::MakeHumanFigures> load_makehuman(const PeopleExportOptions& options,
                                                               const PersonOptions& settings,
                                                               const bodies::OpenLibrary& open,
                                                               bool checks_ahead,
                                                               Warnings& warnings) {
  const bodies::BodyMaker& maker = open.bodies();
  maker.check_proxy(options.proxy);
  std::string rig;
  try {
    rig = maker.choose_rig(options.rig.empty() ? settings.preset.creation.rig : options.rig,
                           warnings);
  } catch (const InputError& error) {
    if (!options.rig.empty()) throw;
    throw InputError(std::string("the preset's creation.rig: ") + error.what());
  }
  if (checks_ahead) {
    maker.prepare(settings);
    std::ranges::copy(maker.warnings(), std::back_inserter(warnings));
  }
  return std::make_shared<const bodies::MakeHumanFigures>(maker, rig, options.proxy);
}

bodies::Repertoire load_poses(std::vector<std::string> names, const bodies::PoseSources& sources,
                              Warnings& warnings) {
  if (names.empty()) names.emplace_back(bodies::rest_pose);
  bodies::Repertoire poses;
  Inputs inputs;
  for (const std::string& name : names) {
    poses.add({name, ascii_lower(name).ends_with(".bvh")}, sources, inputs);
  }
  std::ranges::move(inputs.warnings, std::back_inserter(warnings));
  return poses;
}

/// A seed without its sign, which draws the same. One beyond 64 bits is hashed.
std::uint64_t key_of(const Seed& seed) {
  const std::string_view digits = std::string_view(seed.text()).substr(seed.text().front() == '-');
  std::uint64_t key = 0;
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), key);
  return read.ec == std::errc() ? key : Random(0).branch(digits).bits();
}

scene::Description describe(scene::PersonSource source) {
  scene::Description description;
  scene::Asset& asset = description.pools.emplace_back().assets.emplace_back();
  asset.name = "person";
  asset.person = std::make_shared<const scene::PersonSource>(std::move(source));
  scene::Population& population = description.populations.emplace_back();
  population.name = "people";
  population.class_name = "person";
  description.imaging = std::make_shared<const scene::Imaging>();
  return description;
}

}  // namespace

Troupe::Troupe(const PeopleExportOptions& options, const Preset& preset, Warnings& warnings) {
  const bodies::OpenLibrary open(makehuman::choose_folders(options.assets, warnings));
  load(options, preset, open, true, warnings);
}

Troupe::Troupe(const PeopleExportOptions& options, const Preset& preset,
               const bodies::OpenLibrary& open, Warnings& warnings) {
  load(options, preset, open, false, warnings);
}

void Troupe::load(const PeopleExportOptions& options, const Preset& preset,
                  const bodies::OpenLibrary& open, bool checks_ahead, Warnings& warnings) {
  const std::shared_ptr<const makehuman::Library>& library = open.library();
  std::ranges::copy(library->warnings(), std::back_inserter(warnings));
  scene::PersonSource source;
  source.preset.clear();
  source.body = choose_body(options, *library, warnings);
  source.wear = checked_wear(options.wear);
  source.animates = options.animate;
  const bool is_makehuman = source.body == BodyKind::makehuman;

  PersonOptions settings{
      preset, options.catalog.value_or(Catalog()), {}, options.conditions, options.on_conflict};
  Warnings of_picks;  // A mannequin shows none of them.
  makehuman::supply(settings, *library, options.catalog.has_value(),
                    is_makehuman ? warnings : of_picks);
  people::warn_of_creation(preset, "the preset", {.is_makehuman = is_makehuman}, warnings);
  const auto makehuman =
      is_makehuman ? load_makehuman(options, settings, open, checks_ahead, warnings) : nullptr;
  const std::string rig = makehuman ? makehuman->rig() : bodies::BodyOptions().rig;

  scene::LoadedAsset asset;
  asset.people = std::make_shared<const PersonSampler>(std::move(settings));
  asset.figures = std::make_shared<const bodies::FigureMaker>(
      load_poses(options.poses, {{}, library, rig}, warnings), makehuman);
  if (options.animate && !(asset.figures->is_rigged() && asset.figures->poses().has_clips())) {
    throw InputError("an animation needs a rig, and a BVH clip among the poses");
  }
  scene_.description = describe(std::move(source));
  scene_.assets = {{std::move(asset)}};
  scene_.imaging = std::make_shared<const scene::LoadedImaging>();
}

const scene::PersonSource& Troupe::source() const {
  return *scene_.description.pools.front().assets.front().person;
}

std::shared_ptr<const PlacedPerson> Troupe::draw(const Seed& seed) const {
  const scene::LoadedAsset& asset = scene_.assets.front().front();
  const auto placed = std::make_shared<PlacedPerson>();
  placed->person = asset.people->draw(seed);
  placed->seed = key_of(seed);
  const bodies::DrawnPose pose = asset.figures->poses().draw(Random(placed->seed).branch("poses"));
  placed->pose = pose.name;
  placed->moment = pose.moment;
  placed->wear = bodies::draw_wear(source().wear, placed->seed);
  const auto figure = asset.figures->figure_of(placed);
  placed->stature = figure->stature;
  placed->plain_clothes = figure->plain_clothes;
  return placed;
}

}  // namespace populace::frame
