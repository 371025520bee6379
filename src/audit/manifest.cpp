#include "audit/manifest.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "audit/record.hpp"
#include "audit/view_record.hpp"
#include "core/document.hpp"
#include "core/text.hpp"
#include "populace/arrangement.hpp"
#include "populace/error.hpp"

namespace populace::audit {
namespace {

using Event = Json::parse_event_t;

constexpr std::uint64_t format_version = 1;

bool is_reason(std::string_view name) {
  return std::ranges::find(reason_names, name) != reason_names.end();
}

Manifest::Tally read_tally(const Record& record) {
  Manifest::Tally tally{record.text("name"), record.whole("requested"), record.whole("placed"),
                        record.whole("refused")};
  const Record rejections = record.record("rejections");
  for (const auto& member : record.get("rejections").items()) {
    if (!is_reason(member.key())) record.fail(member.key(), "a known reason");
    tally.rejections += rejections.whole(member.key().c_str());
  }
  return tally;
}

Quaternion read_rotation(const Record& record) {
  const auto [x, y, z, w] = record.numbers<4>("rotation");
  const double length = std::sqrt(x * x + y * y + z * z + w * w);
  if (std::abs(length - 1) > 1e-5) record.fail("rotation", "a quaternion of length 1");
  return {x / length, y / length, z / length, w / length};
}

std::unique_ptr<const Manifest::Membership> read_membership(const Record& record) {
  if (!record.has("group") && !record.has("member")) return nullptr;
  return std::make_unique<const Manifest::Membership>(
      Manifest::Membership{record.text("group"), record.text("member"),
                           record.point("group_origin"), record.number("group_yaw")});
}

WearKind read_item(const Record& record) {
  const auto* name = std::ranges::find(wear_names, record.text("item"));
  if (name == wear_names.end()) record.fail("item", "something that can be worn");
  return static_cast<WearKind>(name - wear_names.begin());
}

std::vector<WornItem> read_wear(const Record& person) {
  std::vector<WornItem> items;
  for (const Record& item : person.any_records("wear")) {
    items.push_back({read_item(item), item.numbers<3>("color")});
  }
  return items;
}

std::vector<Manifest::Worn> read_worn(const Record& placement) {
  std::vector<Manifest::Worn> items;
  for (const Record& item : placement.any_records("worn")) {
    items.push_back({item.whole("id"), read_item(item), item.text("class")});
  }
  return items;
}

Phenotype read_phenotype(const Record& macro) {
  const auto share = [](const Record& record, const char* key) {
    const double value = record.number(key);
    if (value < 0 || value > 1) record.fail(key, "from 0 to 1");
    return value;
  };
  Phenotype body;
  body.gender = share(macro, "gender");
  body.age = share(macro, "age");
  body.muscle = share(macro, "muscle");
  body.weight = share(macro, "weight");
  body.height = share(macro, "height");
  body.proportions = share(macro, "proportions");
  body.cupsize = share(macro, "cupsize");
  body.firmness = share(macro, "firmness");
  const Record race = macro.record("race");
  body.race.asian = share(race, "asian");
  body.race.caucasian = share(race, "caucasian");
  body.race.african = share(race, "african");
  return body;
}

std::unique_ptr<const Manifest::Person> read_person(const Record& placement) {
  if (!placement.has("person")) return nullptr;
  const Record record = placement.record("person");
  return std::make_unique<const Manifest::Person>(Manifest::Person{
      record.whole("seed"), read_phenotype(record.record("macro")), record.text("pose"),
      record.number("stature"), record.any_number("seat_height"), record.any_number("moment"),
      read_wear(record)});
}

Manifest::Cluster read_cluster(const Record& record) {
  return {record.text("population"), record.point("center"), record.number("radius"),
          record.any_link("anchor")};
}

Manifest::Placed read_placement(const Record& record) {
  const Record bounds = record.record("bounds");
  return {.id = record.whole("id"),
          .index = record.whole("index"),
          .population = record.text("population"),
          .class_name = record.text("class"),
          .asset = record.text("asset"),
          .ref = record.any_text("ref"),
          .representation = record.text("representation"),
          .position = record.point("position"),
          .rotation = read_rotation(record),
          .scale = record.number("scale"),
          .contact = record.point("contact"),
          .center = bounds.point("center"),
          .half_extents = bounds.point("half_extents"),
          .along = record.any_number("along"),
          .lane = record.any_whole("lane"),
          .cluster = record.any_whole("cluster"),
          .anchor = record.any_link("anchor"),
          .supported_by = record.any_link("supported_by"),
          .socket = record.any_text("socket"),
          .group = read_membership(record),
          .person = read_person(record),
          .worn = read_worn(record)};
}

Manifest::Refused read_refusal(const Record& record) {
  Manifest::Refused refused{record.text("population"), record.whole("index"), {}};
  const std::string_view reason = record.text("reason");
  if (!is_reason(reason)) record.fail("reason", "a known reason");
  refused.anchor = record.any_link("anchor");
  refused.cluster = record.any_whole("cluster");
  if ((reason == "domain_full" || reason == "no_anchor") && !record.has("asset")) {
    refused.count = record.whole("count");
    if (refused.count == 0) record.fail("count", "at least 1");
  } else {
    refused.asset = record.text("asset");
    refused.attempts = record.whole("attempts");
  }
  return refused;
}

/// Moves each record of the long lists into `manifest` as soon as it ends, and returns the rest.
Json read_records(std::string_view json, Manifest& manifest) {
  std::string list;
  const auto keep = [&](int depth, Event event, Json& value) {
    if (depth > static_cast<int>(deepest_document)) throw InputError("nested too deeply");
    if (depth == 1 && event == Event::key) list = value.get<std::string>();
    // At once, since the records that follow may have another form.
    if (depth == 1 && list == "version" && value.is_number_unsigned() &&
        value.get<std::uint64_t>() > format_version) {
      throw InputError("this was made by a newer Populace; upgrade to read it");
    }
    if (depth != 2 || event != Event::object_end || list == "look") return true;
    const auto add = [&](auto& records, const auto& read) {
      records.push_back(read(Record(value, manifest, list, records.size())));
    };
    if (list == "populations") add(manifest.populations, read_tally);
    if (list == "placements") add(manifest.placements, read_placement);
    if (list == "refusals") add(manifest.refusals, read_refusal);
    if (list == "clusters") add(manifest.clusters, read_cluster);
    ViewRecord& view = *manifest.view;
    if (list == "cameras") view.add_camera({value, manifest, list, view.cameras.size()});
    if (list == "camera_refusals") view.add_refusal({value, manifest, list, view.refusals.size()});
    if (list == "parts") view.add_part({value, manifest, list, view.parts.size()});
    return false;
  };
  try {
    return Json::parse(json, keep);
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError("invalid JSON: " +
                     printable(valid_utf8(cause.substr(cause.find("] ") + 2, 200))));
  }
}

}  // namespace

Manifest::Manifest(std::string_view json) : view(std::make_shared<ViewRecord>()) {
  const Json rest = read_records(json, *this);
  const Record root(rest, *this);
  if (root.text("format") != "populace.manifest") root.fail("format", "'populace.manifest'");
  if (root.whole("version") != format_version) root.fail("version", "1");
  frame = root.whole("frame");
  seed = root.whole("seed");
  const auto require_list = [&](const char* list) {
    if (!root.get(list).is_array() || !root.get(list).empty()) root.fail(list, "a list of objects");
  };
  for (const char* list : {"populations", "placements", "refusals"}) require_list(list);
  for (const char* list : {"clusters", "cameras", "camera_refusals", "parts"}) {
    if (root.has(list)) require_list(list);
  }
  if (root.has("look")) view->set_look(root.record("look"));
}

}  // namespace populace::audit
