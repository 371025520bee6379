#include <cmath>

#include <fmt/core.h>

#include "core/field.hpp"
#include "core/named_files.hpp"
#include "core/text.hpp"
#include "people/creation.hpp"
#include "people/preset_keys.hpp"
#include "people/readers.hpp"

namespace populace {
namespace {

/// Keeps sums and products of a preset's numbers finite, and its whole numbers exact.
constexpr Range sane{-1e15, 1e15};
constexpr std::int64_t newest_version = 7;

/// Reads one map of a preset. See preset_keys.hpp.
class Reader {
 public:
  Reader(Field map, Warnings& warnings) : map_(std::move(map)), warnings_(warnings) {}

  void key(std::string_view name, auto& member) {
    if (const auto field = find(name)) read(*field, member);
  }

  void expected(std::string_view name, bool& member) {
    if (!map_.find(name))
      warn(map_, fmt::format("'{}' is missing, and counts as {}", name, member));
    key(name, member);
  }

  void within(std::string_view name, double& member, double min, double max) {
    key(name, member);
    if (member < min || member > max) {
      warn(map_.get(name), fmt::format("{} is outside the usual {} to {}", member, min, max));
    }
  }

  void at_least(std::string_view name, std::int64_t& member, std::int64_t min) {
    key(name, member);
    if (const auto field = map_.find(name); field && member < min) {
      warn(*field, fmt::format("{} is less than {}, and counts as that", member, min));
    }
  }

  void percent(std::string_view name, double& member) { within(name, member, 0, 100); }

  template <typename Enum>
  void word(std::string_view name, Enum& member, std::span<const std::string_view> names) {
    const auto field = find(name);
    if (!field) return;
    const std::string& given = text(*field);
    if (const auto found = std::ranges::find(names, given); found != names.end()) {
      member = static_cast<Enum>(found - names.begin());
    } else {
      warn(*field, fmt::format("unknown value {} counts as '{}'; {}", quote(given),
                               names[static_cast<std::size_t>(member)], suggest(given, names)));
    }
  }

  void allowed(std::optional<std::vector<std::string>>& member,
               const std::vector<std::string>& names) {
    const auto field = find("allowed");
    if (!field || field->is(Node::Kind::null)) return;
    member.emplace();
    for (const Field& item : field->items()) {
      const std::string& given = member->emplace_back(text(item));
      if (std::ranges::find(names, given) != names.end()) continue;
      warn(item, fmt::format("unknown value {} is left out; {}", quote(given),
                             given == "middleage" && names.front() == "baby"
                                 ? "it needs the key phenotype.breast_age_cutoff"
                                 : suggest(given, names)));
    }
  }

  void section(std::string_view name, const auto& visit) {
    if (const auto field = find(name)) descend(*field, visit);
  }

  void sections(std::string_view name, auto& map, const auto& visit) {
    const auto field = find(name);
    if (!field || field->is(Node::Kind::null)) return;
    for (const Field& member : field->members()) {
      descend(member, [&](Reader& keys) { visit(keys, map[member.key()]); });
    }
  }

  void warn_of_unknown_keys() {
    for (const Field& member : map_.members()) {
      if (std::ranges::find(known_, member.key()) != known_.end()) continue;
      warnings_.push_back(member.key_location().prefix(fmt::format(
          "{}: unknown key, kept but not used; {}", member.path(), suggest(member.key(), known_))));
    }
  }

  /// A section that is null or empty is as good as missing.
  void descend(const Field& field, const auto& visit) {
    if (field.is(Node::Kind::null) || field.members().empty()) return;
    Reader reader(field, warnings_);
    visit(reader);
    reader.warn_of_unknown_keys();
  }

 private:
  std::optional<Field> find(std::string_view name) {
    known_.push_back(name);
    return map_.find(name);
  }

  void warn(const Field& field, const std::string& message) {
    warnings_.push_back(field.describe(message));
  }

  static const std::string& text(const Field& field) {
    if (!field.is(Node::Kind::text)) field.fail_expecting("text in quotes");
    return field.text();
  }

  static void read(const Field& field, bool& member) { member = field.boolean(); }
  static void read(const Field& field, double& member) {
    (void)field.number();  // A wrong type needs no word of the range.
    member = field.number(sane);
  }
  static void read(const Field& field, std::string& member) {
    if (!field.is(Node::Kind::null)) member = text(field);
  }
  void read(const Field& field, std::int64_t& member) {
    double number = 0;
    read(field, number);
    member = static_cast<std::int64_t>(number);
    if (number != std::trunc(number)) {
      warn(field, fmt::format("{} is not whole, and counts as {}", number, member));
    }
  }
  template <typename Value>
  void read(const Field& field, std::optional<Value>& member) {
    read(field, member.emplace());
  }

  Field map_;
  Warnings& warnings_;
  std::vector<std::string_view> known_;
};

template <typename Spec>
Spec read_section(const Field& section, Warnings& warnings, void (*visit)(Reader&, Spec&)) {
  Spec spec;
  Reader(section, warnings).descend(section, [&](Reader& keys) { visit(keys, spec); });
  return spec;
}

}  // namespace

namespace people {

BodyPartSpec read_bodypart_spec(const Field& section, Warnings& warnings) {
  return read_section<BodyPartSpec>(section, warnings, [](Reader& keys, BodyPartSpec& spec) {
    visit_bodypart(keys, BodyPart::hair, spec);
  });
}

ClothesSpec read_clothes_spec(const Field& section, Warnings& warnings) {
  return read_section<ClothesSpec>(section, warnings, visit_clothes);
}

DetailsSpec read_details_spec(const Field& section, Warnings& warnings) {
  return read_section<DetailsSpec>(section, warnings, visit_details);
}

BatchSpec read_batch_spec(const Field& section, Warnings& warnings) {
  return read_section<BatchSpec>(section, warnings, visit_batch);
}

Preset read_preset(const Field& root, Warnings& warnings) {
  Preset preset;
  Reader reader(root, warnings);
  visit_preset(reader, preset);
  reader.warn_of_unknown_keys();
  if (preset.version > newest_version) {
    warnings.push_back(root.get("version").describe(
        fmt::format("{} is newer than {}, the last one known", preset.version, newest_version)));
  }
  if (!root.find("phenotype")) {
    warnings.push_back(root.describe("'phenotype' is missing, so the default one is used"));
  } else if (preset.phenotype.breast_gender_cutoff && !preset.phenotype.breast_age_cutoff) {
    warnings.push_back(root.get("phenotype")
                           .get("breast_gender_cutoff")
                           .describe("not used without breast_age_cutoff"));
  }
  return preset;
}

}  // namespace people

Preset deserialize_spec_from_json_string(std::string_view json, Warnings& warnings,
                                         const std::string& file) {
  const Document document = parse_document(json, file, Syntax::json);
  Preset preset = people::read_preset(Field(document), warnings);
  preset.source = json;
  return preset;
}

Preset deserialize_spec_from_json_file(const std::filesystem::path& path, Warnings& warnings) {
  return deserialize_spec_from_json_string(read_file(path, largest_document), warnings,
                                           path.string());
}

Preset load_preset(const std::string& name, Warnings& warnings,
                   const std::filesystem::path& folder) {
  if (name == "default") return get_default_phenotype_spec();
  if (name == "adults") return get_adults_spec();
  const std::filesystem::path path = folder / name;
  require_existing(path, people::builtin_presets);
  return deserialize_spec_from_json_file(path, warnings);
}

}  // namespace populace
