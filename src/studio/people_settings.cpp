#include "studio/people_settings.hpp"

#include <set>

#include "core/json_writer.hpp"
#include "people/preset_keys.hpp"

namespace populace::studio {
namespace {

using Kind = Setting::Kind;
using Path = std::vector<std::string>;

/// Lists one map of a preset. See people/preset_keys.hpp.
struct Lister {
  std::vector<Setting>& settings;
  Path path{};

  Setting& add(std::string_view name, Kind kind, JsonWriter& value) {
    Setting& setting = settings.emplace_back(Setting{path, {}, kind, value.take()});
    setting.path.emplace_back(name);
    return setting;
  }
  Setting& add(std::string_view name, Kind kind, const auto& value) {
    JsonWriter json;
    return add(name, kind, json.value(value));
  }

  Setting& key(std::string_view name, bool member) { return add(name, Kind::flag, member); }
  Setting& key(std::string_view name, double member) { return add(name, Kind::number, member); }
  Setting& key(std::string_view name, std::int64_t member) {
    return add(name, Kind::whole, member);
  }
  void key(std::string_view name, const std::string& member) { add(name, Kind::text, member); }
  template <typename Value>
  void key(std::string_view name, const std::optional<Value>& member) {
    Setting& setting = key(name, member.value_or(Value()));
    setting.is_optional = true;
    if (!member) setting.value = "null";
  }
  void expected(std::string_view name, bool member) { key(name, member); }
  void within(std::string_view name, double member, double min, double max) {
    key(name, member).usual = {min, max};
  }
  void at_least(std::string_view name, std::int64_t member, std::int64_t) { key(name, member); }
  void percent(std::string_view name, double member) {
    add(name, Kind::percent, member).usual = {0, 100};
  }
  void word(std::string_view name, auto member, const auto& names) {
    add(name, Kind::choice, names.at(static_cast<std::size_t>(member)))
        .choices.assign(names.begin(), names.end());
  }
  void allowed(const std::optional<std::vector<std::string>>& member,
               const std::vector<std::string>& names) {
    JsonWriter json;
    add("allowed", Kind::choices, json.list(member.value_or(names))).choices = names;
  }
  void section(std::string_view name, const auto& visit) {
    Lister inner{settings, path};
    inner.path.emplace_back(name);
    visit(inner);
  }
  void sections(std::string_view name, auto& members, const auto& visit) {
    section(name, [&](Lister& all) {
      for (auto& member : members) {
        all.section(member.first, [&](Lister& keys) { visit(keys, member.second); });
      }
    });
  }
};

/// Empty for the version, which is no setting.
std::string_view panel_of(const Path& path) {
  const bool is_asset = path.front() == "assets";
  const auto* found = std::ranges::find(panel_names, path.at(is_asset ? 1 : 0));
  if (found != panel_names.end()) return *found;
  return is_asset ? "body_parts" : "";
}

std::vector<std::string> packs_for(const Path& path, const makehuman::Library& library) {
  const std::string kind = path.at(1) == "skin" ? "skins" : path.at(1);
  const auto index = std::ranges::find(makehuman::kind_names, kind) - makehuman::kind_names.begin();
  std::set<std::string> packs;
  for (const makehuman::Entry& entry : library.entries(static_cast<makehuman::Kind>(index))) {
    if (!entry.pack.empty()) packs.insert(entry.pack);
  }
  return {packs.begin(), packs.end()};
}

/// For the keys in which the library takes any text.
void offer_choices(Setting& setting, const makehuman::Library& library) {
  const std::string& key = setting.path.back();
  const auto offer = [&](std::string_view for_key, const auto& names) {
    if (key != for_key) return;
    setting.kind = Kind::choice;
    setting.choices.assign(names.begin(), names.end());
  };
  offer("scale_factor", people::unit_names);
  offer("meta_rig_action", people::meta_rig_action_names);
  offer("skin_type", people::skin_type_names);
  offer("material_type", people::eyes_material_names);
  offer("asset_material_type", people::asset_material_names);
  if (key == "pack") setting.choices = packs_for(setting.path, library);
  if (key != "rig") return;
  // Without the library's list, a rig can only be typed.
  const auto rigs = library.entries(makehuman::Kind::rigs);
  if (!rigs.empty()) setting.kind = Kind::choice;
  setting.choices = {CreationSpec().rig};
  for (const makehuman::Entry& rig : rigs) setting.choices.push_back(rig.name);
  for (const std::string_view name : people::rigify_names) setting.choices.emplace_back(name);
}

bool is_idle(const Setting& setting, BatchStrategy strategy) {
  const std::set<std::string_view> of_grid = {"origin_x", "origin_y", "spacing_x", "row_length",
                                              "row_shift_y"};
  const std::set<std::string_view> of_random = {"x_min", "x_max", "y_min", "y_max", "min_distance"};
  return (strategy == BatchStrategy::grid ? of_random : of_grid).contains(setting.path.back());
}

}  // namespace

std::vector<Setting> list_settings(Preset preset, const makehuman::Library& library) {
  // A section that a preset lacks is off, and is listed so.
  const Preset usual = get_default_phenotype_spec();
  for (const auto& section : usual.details.sections) preset.details.sections[section.first];
  for (const auto& section : library.detail_sections()) preset.details.sections[section.first];

  std::vector<Setting> settings;
  Lister lister{settings};
  people::visit_preset(lister, preset);
  for (Setting& setting : settings) {
    setting.panel = panel_of(setting.path);
    setting.is_idle = is_idle(setting, preset.batch.strategy);
    offer_choices(setting, library);
  }
  std::erase_if(settings, [](const Setting& setting) { return setting.panel.empty(); });
  return settings;
}

}  // namespace populace::studio
