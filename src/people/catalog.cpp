#include <algorithm>

#include <fmt/core.h>

#include "core/field.hpp"
#include "core/text.hpp"
#include "people/names.hpp"
#include "people/readers.hpp"

namespace populace {
namespace {

/// Null counts as missing.
std::optional<Field> given(const Field& map, std::string_view key) {
  std::optional<Field> field = map.find(key);
  return field && field->is(Node::Kind::null) ? std::nullopt : field;
}

std::string text_or_empty(const Field& map, std::string_view key) {
  const std::optional<Field> field = given(map, key);
  return field ? field->text() : std::string();
}

std::vector<Field> items_or_none(const Field& map, std::string_view key) {
  const std::optional<Field> field = given(map, key);
  return field ? field->items() : std::vector<Field>();
}

std::vector<Candidate> read_candidates(const Field& root, std::string_view kind) {
  std::vector<Candidate> candidates;
  for (const Field& item : items_or_none(root, kind)) {
    candidates.push_back(people::read_candidate(item));
  }
  return candidates;
}

DetailCategory read_category(const Field& item) {
  DetailCategory category;
  category.name = item.get("name").text();
  if (const auto sided = given(item, "has_left_and_right")) {
    category.has_left_and_right = sided->boolean();
  }
  if (const auto opposites = given(item, "opposites")) {
    for (const Field& target : opposites->members()) {
      category.opposites[target.key()] = target.is(Node::Kind::null) ? "" : target.text();
    }
  }
  return category;
}

}  // namespace

namespace people {

Candidate read_candidate(const Field& item) {
  Candidate candidate{item.get("name", "short01").text(),
                      text_or_empty(item, "path"),
                      text_or_empty(item, "pack"),
                      text_or_empty(item, "default_material"),
                      {}};
  for (const Field& material : items_or_none(item, "materials")) {
    candidate.materials.push_back(material.text());
  }
  return candidate;
}

Catalog read_catalog(const Field& root, Warnings& warnings) {
  std::vector<std::string_view> kinds{"skins", "clothes"};
  kinds.insert(kinds.end(), bodypart_names.begin(), bodypart_names.end());
  for (const Field& member : root.members()) {
    if (std::ranges::find(kinds, member.key()) != kinds.end()) continue;
    warnings.push_back(member.key_location().prefix(fmt::format(
        "unknown kind {} is not used; {}", quote(member.key()), suggest(member.key(), kinds))));
  }
  Catalog catalog;
  catalog.skins = read_candidates(root, "skins");
  catalog.clothes = read_candidates(root, "clothes");
  for (const BodyPart part : get_bodypart_types()) {
    catalog.bodyparts[part] = read_candidates(root, name_of(part));
  }
  return catalog;
}

DetailSections read_detail_sections(const Field& root) {
  DetailSections sections;
  for (const Field& section : root.members()) {
    if (section.key() == "measure") continue;
    std::vector<DetailCategory>& categories = sections[section.key()];
    for (const Field& item :
         section.is(Node::Kind::list) ? section.items() : items_or_none(section, "categories")) {
      categories.push_back(read_category(item));
    }
  }
  return sections;
}

}  // namespace people

Catalog load_catalog(const std::filesystem::path& path, Warnings& warnings) {
  const Document document = load_document(path);
  return people::read_catalog(Field(document), warnings);
}

DetailSections load_detail_sections(const std::filesystem::path& path) {
  const Document document = load_document(path);
  return people::read_detail_sections(Field(document));
}

}  // namespace populace
