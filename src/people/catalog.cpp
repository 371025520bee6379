#include <algorithm>

#include <fmt/core.h>

#include "core/format_version.hpp"
#include "core/shorthand.hpp"
#include "core/text.hpp"
#include "people/names.hpp"
#include "people/readers.hpp"

namespace populace {
namespace {

std::string text_or_empty(const Field& map, std::string_view key) {
  const std::optional<Field> field = find_section(map, key);
  return field ? field->text() : std::string();
}

std::vector<Field> items_or_none(const Field& map, std::string_view key) {
  const std::optional<Field> field = find_section(map, key);
  return field ? field->items() : std::vector<Field>();
}

void warn_of_unknown_keys(const Field& map, std::span<const std::string_view> known,
                          std::string_view what, Warnings& warnings) {
  for (const Field& member : map.members()) {
    if (std::ranges::count(known, member.key()) > 0) continue;
    warnings.push_back(member.key_location().prefix(fmt::format(
        "unknown {} {} is not used; {}", what, quote(member.key()), suggest(member.key(), known))));
  }
}

std::vector<Candidate> read_candidates(const Field& root, std::string_view kind,
                                       Warnings& warnings) {
  constexpr people::Names<5> keys{"name", "path", "pack", "default_material", "materials"};
  const std::size_t given_before = warnings.size();
  std::vector<Candidate> candidates;
  for (const Field& item : items_or_none(root, kind)) {
    candidates.push_back(people::read_candidate(item));
    // One entry is enough, as the others are likely to share its keys.
    if (warnings.size() == given_before) warn_of_unknown_keys(item, keys, "key", warnings);
  }
  return candidates;
}

DetailCategory read_category(const Field& item) {
  DetailCategory category;
  category.name = item.get("name").text();
  if (const auto sided = find_section(item, "has_left_and_right")) {
    category.has_left_and_right = sided->boolean();
  }
  if (const auto opposites = find_section(item, "opposites")) {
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
  check_version(root, 1);
  std::vector<std::string_view> kinds{"version", "skins", "clothes"};
  kinds.insert(kinds.end(), bodypart_names.begin(), bodypart_names.end());
  warn_of_unknown_keys(root, kinds, "kind", warnings);
  Catalog catalog;
  catalog.skins = read_candidates(root, "skins", warnings);
  catalog.clothes = read_candidates(root, "clothes", warnings);
  for (const BodyPart part : get_bodypart_types()) {
    catalog.bodyparts[part] = read_candidates(root, name_of(part), warnings);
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
