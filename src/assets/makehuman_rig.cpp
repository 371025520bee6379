#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "assets/makehuman_files.hpp"
#include "assets/makehuman_lines.hpp"
#include "core/field.hpp"

namespace populace::makehuman {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_bones = 2000;
constexpr std::size_t most_vertices_of_an_end = 1000;
constexpr Range sane{-largest_number, largest_number};

Document load_json(const fs::path& path) {
  return parse_document(read_file(path, largest_document), path.string(), Syntax::json);
}

std::uint32_t read_vertex(const Field& field, std::size_t count = base_vertex_count) {
  return static_cast<std::uint32_t>(field.whole(0, count - 1));
}

BoneEnd read_end(const Field& field, const BaseMesh& base) {
  BoneEnd end;
  const std::string& strategy = field.get("strategy", "CUBE").text();
  if (strategy == "CUBE") {
    const auto group = base.groups.find(field.get("cube_name", "joint-neck").text());
    if (group != base.groups.end()) end.vertices.fill(group->second);
  } else if (strategy == "VERTEX") {
    end.vertices.fill({read_vertex(field.get("vertex_index", "297"))});
  } else if (strategy == "MEAN" || strategy == "XYZ") {
    const Field list = field.get("vertex_indices", "[1, 2, 3]");
    if (list.node().children.size() > most_vertices_of_an_end) {
      list.fail_expecting(fmt::format("at most {} vertices", with_commas(most_vertices_of_an_end)));
    }
    std::vector<std::uint32_t> vertices;
    for (const Field& item : list.items()) vertices.push_back(read_vertex(item));
    if (strategy == "XYZ" && vertices.size() != 3) list.fail_expecting("three vertices");
    for (std::size_t axis = 0; axis < 3; ++axis) {
      end.vertices[axis] = strategy == "XYZ" ? std::vector{vertices[axis]} : vertices;
    }
  }
  if (end.vertices[0].empty()) {
    const std::vector<double> place = field.get("default_position", "[0, 0, 1]").numbers(3, sane);
    end.fixed = {place[0], place[1], place[2]};
  }
  return end;
}

/// Depth first, and otherwise in the file's order.
std::vector<RigBone> read_bones(const Field& root, const BaseMesh& base) {
  const std::optional<Field> nested = root.find("bones");
  const Field map =
      nested && !nested->find("head").value_or(*nested).find("strategy") ? *nested : root;
  std::vector<Field> records = map.members();
  std::erase_if(records, [](const Field& record) { return !record.is(Node::Kind::map); });
  if (records.empty() || records.size() > most_bones) {
    map.fail(fmt::format("a rig needs from 1 to {} bones, found {}", with_commas(most_bones),
                         with_commas(records.size())));
  }
  std::map<std::string, std::vector<const Field*>> children;
  for (const Field& record : records) {
    const std::optional<Field> parent = record.find("parent");
    children[parent && !parent->is(Node::Kind::null) ? parent->text() : ""].push_back(&record);
  }
  std::vector<RigBone> bones;
  const auto add_children = [&](const auto& self, const std::string& name, int parent) -> void {
    for (const Field* record : std::exchange(children[name], {})) {
      RigBone bone{record->key(), parent, read_end(record->get("head"), base),
                   read_end(record->get("tail"), base)};
      if (const auto roll = record->find("roll")) bone.roll = roll->number(sane);
      const std::optional<Field> connects = record->find("use_connect");
      if (parent >= 0 && connects && connects->boolean()) bone.head = bones[parent].tail;
      bones.push_back(std::move(bone));
      self(self, record->key(), static_cast<int>(bones.size()) - 1);
    }
  };
  add_children(add_children, "", -1);
  for (const auto& [name, orphans] : children) {
    if (orphans.empty()) continue;
    orphans.front()->get("parent").fail(
        fmt::format("{} is no bone, or its parents lead to no root", quote(name)));
  }
  return bones;
}

fs::path find_weights(const Entry& rig, const Library& library) {
  std::string name = rig.name.starts_with("custom.") ? rig.name.substr(7) : rig.name;
  const std::string usual = "weights." + name + ".json";
  std::vector<std::string> names = {usual, name + ".weights.json", name + ".mhw"};
  if (name == "default_no_toes") names.emplace_back("weights.default.json");
  for (const std::string& file : names) {
    if (const auto found = library.resolve(rig.path, file)) return *found;
  }
  throw InputError({rig.path.string()},
                   fmt::format("the rig has no weights; save them beside it as {}", quote(usual)));
}

}  // namespace

WeightsFile read_weights(const fs::path& path, std::size_t vertex_count) {
  const Document document = load_json(path);
  WeightsFile weights;
  for (const Field& bone : Field(document).get("weights").members()) {
    auto& list = weights[bone.key()];
    for (const Field& item : bone.items()) {
      const std::vector<Field> pair = item.items();
      if (pair.size() != 2) item.fail_expecting("a vertex and its weight");
      list.emplace_back(read_vertex(pair[0], vertex_count), pair[1].number(sane));
    }
  }
  return weights;
}

RigFile read_rig(const Entry& rig, const Library& library, const BaseMesh& base) {
  const Document document = load_json(rig.path);
  RigFile file{read_bones(Field(document), base), {}};
  const fs::path weights = find_weights(rig, library);
  file.weights = read_weights(weights, base_vertex_count);
  const auto is_weighted = [&](const RigBone& bone) { return file.weights.contains(bone.name); };
  if (std::ranges::none_of(file.bones, is_weighted)) {
    throw InputError({weights.string()}, "this names none of the rig's bones; save both again");
  }
  return file;
}

}  // namespace populace::makehuman
