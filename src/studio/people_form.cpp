#include "studio/people_form.hpp"

#include <algorithm>

#include "core/json_writer.hpp"
#include "people/python_text.hpp"
#include "studio/people_settings.hpp"

namespace populace::studio {
namespace {

using Keys = std::span<const std::string>;

/// What the library's messages call the text, before its line and column.
constexpr const char* text_name = "preset";

std::string without_place(const std::string& message) {
  return message.starts_with(text_name) ? message.substr(message.find(": ") + 2) : message;
}

Node parse(const std::string& text) { return parse_document(text, text_name, Syntax::json).root; }

/// Null where there is none.
const Node* find(const Node& map, Keys path) {
  if (path.empty()) return &map;
  const auto member = std::ranges::find(map.children, path.front(), &Node::key);
  return member == map.children.end() ? nullptr : find(*member, path.subspan(1));
}

/// Adds the maps on the way. Without a `value` it removes the key, and adds nothing.
void put(Node& map, Keys path, const Node* value) {
  if (value == nullptr && find(map, path) == nullptr) return;
  map.kind = Node::Kind::map;  // A section may have been null.
  auto member = std::ranges::find(map.children, path.front(), &Node::key);
  if (member == map.children.end()) member = map.children.emplace(member);
  if (path.size() > 1) {
    put(*member, path.subspan(1), value);
  } else if (value != nullptr) {
    *member = *value;
  } else {
    map.children.erase(member);
    return;
  }
  member->key = path.front();
}

std::vector<Setting> settings_of(const std::string& text, const makehuman::Library& library) {
  Warnings given_later;
  return list_settings(read_preset_text(text, given_later), library);
}

void write_setting(JsonWriter& json, const Setting& setting) {
  json.begin_object().key("path").list(setting.path).field("panel", setting.panel);
  json.field("kind", Setting::kind_names.at(static_cast<std::size_t>(setting.kind)));
  json.key("value").raw(setting.value).field("optional", setting.is_optional);
  if (setting.usual) json.key("usual").list(std::array{setting.usual->min, setting.usual->max});
  json.key("choices").list(setting.choices).end();
}

}  // namespace

Preset read_preset_text(const std::string& text, Warnings& warnings) {
  try {
    Warnings placed;
    Preset preset = deserialize_spec_from_json_string(text, placed, text_name);
    std::ranges::transform(placed, std::back_inserter(warnings), without_place);
    return preset;
  } catch (const InputError& error) {
    throw InputError(without_place(error.what()));
  }
}

std::string describe_preset(const std::string& text, const makehuman::Library& library) {
  Warnings warnings;
  const Preset preset = read_preset_text(text, warnings);
  JsonWriter json;
  json.begin_object().field("text", serialize_spec_to_json_string(preset));
  json.key("warnings").list(warnings).key("settings").begin_list();
  for (const Setting& setting : list_settings(preset, library)) {
    if (!setting.is_idle) write_setting(json, setting);
  }
  return json.end().end().take();
}

std::string with_setting(const std::string& text, const Field& path, const Field& value,
                         const makehuman::Library& library) {
  std::vector<std::string> keys;
  for (const Field& key : path.items()) keys.push_back(key.text());
  const std::vector<Setting> settings = settings_of(text, library);
  const auto setting = std::ranges::find(settings, keys, &Setting::path);
  if (setting == settings.end()) path.fail("a preset has no such setting");

  Node written = value.node();
  // The page sends 1 where MPFB saves 1.0.
  if (setting->kind == Setting::Kind::number && value.is(Node::Kind::number)) {
    written.text = python::repr(value.number());
  }
  Node root = parse(text);
  put(root, keys, setting->is_optional && value.is(Node::Kind::null) ? nullptr : &written);
  return python::dumps(root);
}

std::string with_panel_reset(const std::string& text, const Field& panel, const Preset& defaults,
                             const makehuman::Library& library) {
  const std::string_view name = panel_names.at(panel.choice(panel_names));
  const std::vector<Setting> settings = settings_of(text, library);
  const Node usual = parse(serialize_spec_to_json_string(defaults));
  Node root = parse(text);
  for (const Setting& setting : settings) {
    if (setting.panel == name) put(root, setting.path, find(usual, setting.path));
  }
  return python::dumps(root);
}

}  // namespace populace::studio
