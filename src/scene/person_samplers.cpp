#include "scene/person_samplers.hpp"

#include <algorithm>
#include <utility>

#include "bodies/makehuman_figures.hpp"
#include "core/document.hpp"
#include "core/named_files.hpp"
#include "people/creation.hpp"

namespace populace::scene {

std::shared_ptr<const PersonSampler> PersonSamplers::find(const PersonSource& person,
                                                          const Origin& origin) {
  if (!person.preset_is_stated && !std::exchange(has_named_default_, true)) {
    inputs_.warnings.push_back(origin.describe(
        "no preset is stated, so the built-in 'adults' is used; 'preset: adults' says so"));
  }
  auto& sampler = samplers_[{person.preset, person.conditions, person.removes_conflicts,
                             person.catalog, person.body}];
  try {
    if (!sampler) sampler = std::make_shared<const PersonSampler>(load(person));
  } catch (const InputError& error) {
    origin.fail(error.what());
  }
  return sampler;
}

std::shared_ptr<const bodies::FigureMaker> PersonSamplers::figures(const PersonSource& person,
                                                                   const Origin& origin) {
  std::shared_ptr<const bodies::MakeHumanFigures> makehuman;
  if (person.body == BodyKind::makehuman) makehuman = makehuman_figures(person, origin);
  const bodies::PoseSources sources{description_.folder, library(),
                                    makehuman ? makehuman->rig() : bodies::BodyOptions().rig};
  bodies::Repertoire poses;
  for (const PoseItem& item : person.poses) {
    try {
      poses.add(item.rule, sources, inputs_);
    } catch (const InputError& error) {
      item.origin.fail(error.what());
    }
  }
  auto figures = std::make_shared<const bodies::FigureMaker>(std::move(poses), makehuman);
  if (person.animates && !(figures->is_rigged() && figures->poses().has_clips())) {
    inputs_.warnings.push_back(origin.describe(
        figures->is_rigged() ? "'animate' does nothing without a clip among the 'poses'"
                             : "'animate' does nothing without a rig"));
  }
  return figures;
}

std::shared_ptr<const bodies::MakeHumanFigures> PersonSamplers::makehuman_figures(
    const PersonSource& person, const Origin& origin) {
  try {
    body_maker().check_proxy(person.proxy);
  } catch (const InputError& error) {
    person.proxy_origin.value_or(origin).fail(error.what());
  }
  try {
    Warnings given_already;
    const std::string name =
        person.rig.empty()
            ? load_preset(person.preset, given_already, description_.folder).creation.rig
            : person.rig;
    auto& known = by_rig_[{name, person.proxy}];
    if (!known) {
      const std::string rig = body_maker().choose_rig(name, inputs_.warnings);
      known = std::make_shared<const bodies::MakeHumanFigures>(body_maker(), rig, person.proxy);
    }
    return known;
  } catch (const InputError& error) {
    if (person.rig_origin) person.rig_origin->fail(error.what());
    origin.fail(std::string("the preset's creation.rig: ") + error.what());
  }
}

PersonOptions PersonSamplers::load(const PersonSource& person) {
  const std::filesystem::path& folder = description_.folder;
  PersonOptions settings;
  record(person.preset, people::builtin_presets);
  settings.preset = load_preset(person.preset, inputs_.warnings, folder);
  people::warn_of_creation(settings.preset, person.preset,
                           {.is_makehuman = person.body == BodyKind::makehuman, .is_scene = true},
                           inputs_.warnings);
  if (!person.conditions.empty()) {
    record(person.conditions, RuleSet::builtin_names());
    settings.conditions = RuleSet::load(person.conditions, folder);
  }
  settings.on_conflict = person.removes_conflicts ? OnConflict::remove : OnConflict::repair;
  if (!person.catalog.empty()) {
    record(person.catalog, {});
    settings.catalog = load_catalog(folder / person.catalog, inputs_.warnings);
  } else {
    settings.catalog = library()->catalog();
  }
  settings.detail_sections = library()->detail_sections();
  if (person.body == BodyKind::makehuman) {
    body_maker().prepare(settings);
    add_warnings(body_maker().warnings());
  }
  return settings;
}

const std::shared_ptr<const makehuman::Library>& PersonSamplers::library() {
  if (open_ == nullptr) {
    open_ = &own_.emplace(description_.asset_folders);
    open_->library()->record(inputs_);
  }
  if (!std::exchange(has_used_library_, true)) add_warnings(open_->library()->warnings());
  return open_->library();
}

const bodies::BodyMaker& PersonSamplers::body_maker() {
  library();
  return open_->bodies();
}

void PersonSamplers::add_warnings(const Warnings& warnings) {
  for (const std::string& warning : warnings) {
    if (std::ranges::count(inputs_.warnings, warning) == 0) inputs_.warnings.push_back(warning);
  }
}

void PersonSamplers::record(const std::string& name, std::span<const std::string_view> built_in) {
  if (std::ranges::count(built_in, name) > 0) return;
  require_file(description_.folder / name, built_in);
  inputs_.read(description_.folder / name, largest_document);
}

}  // namespace populace::scene
