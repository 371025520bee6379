#include "assets/gltf_json.hpp"

#include <climits>
#include <span>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "assets/limits.hpp"
#include "core/text.hpp"

namespace populace::gltf {
namespace {

using Json = nlohmann::json;

/// What must be at a path, in which * stands for every item or member.
struct Rule {
  enum Kind { index, numbers, text, flag };

  std::string_view path;
  Kind kind = index;
  std::size_t length = 0;  ///< Of a list of numbers; 0 for any.
};

constexpr std::array rules = {
    Rule{"scene"},
    Rule{"scenes/*/nodes/*"},
    Rule{"nodes/*/children/*"},
    Rule{"nodes/*/mesh"},
    Rule{"nodes/*/skin"},
    Rule{"nodes/*/matrix", Rule::numbers, 16},
    Rule{"nodes/*/translation", Rule::numbers, 3},
    Rule{"nodes/*/rotation", Rule::numbers, 4},
    Rule{"nodes/*/scale", Rule::numbers, 3},
    Rule{"nodes/*/weights", Rule::numbers},
    Rule{"nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*"},
    Rule{"meshes/*/weights", Rule::numbers},
    Rule{"meshes/*/primitives/*/attributes/*"},
    Rule{"meshes/*/primitives/*/targets/*/*"},
    Rule{"meshes/*/primitives/*/indices"},
    Rule{"meshes/*/primitives/*/material"},
    Rule{"meshes/*/primitives/*/mode"},
    Rule{"skins/*/inverseBindMatrices"},
    Rule{"skins/*/joints/*"},
    Rule{"accessors/*/bufferView"},
    Rule{"accessors/*/normalized", Rule::flag},
    Rule{"accessors/*/byteOffset"},
    Rule{"accessors/*/count"},
    Rule{"accessors/*/sparse/count"},
    Rule{"accessors/*/sparse/indices/byteOffset"},
    Rule{"accessors/*/sparse/values/byteOffset"},
    Rule{"bufferViews/*/byteOffset"},
    Rule{"bufferViews/*/byteStride"},
    Rule{"buffers/*/uri", Rule::text},
    Rule{"images/*/uri", Rule::text},
    Rule{"images/*/bufferView"},
    Rule{"extensionsRequired/*", Rule::text},
};

/// The format allows 2.0 for 2, and tinygltf does not.
void drop_points_of_whole_numbers(Json& value) {
  if (value.is_structured()) {
    for (Json& item : value) drop_points_of_whole_numbers(item);
  } else if (value.is_number_float()) {
    const double number = value.get<double>();
    if (!std::signbit(number) && number <= INT_MAX && number == std::floor(number)) {
      value = static_cast<unsigned>(number);
    }
  }
}

/// Empty when `value` keeps the rule, and otherwise what was expected.
std::string expectation(const Rule& rule, const Json& value) {
  if (rule.kind == Rule::flag) return value.is_boolean() ? "" : "true or false";
  if (rule.kind == Rule::text) return value.is_string() ? "" : "text";
  if (rule.kind == Rule::numbers) {
    const bool fits = value.is_array() && (rule.length == 0 || value.size() == rule.length) &&
                      std::all_of(value.begin(), value.end(), std::mem_fn(&Json::is_number));
    if (fits) return "";
    return rule.length == 0 ? "a list of numbers" : fmt::format("{} numbers", rule.length);
  }
  const bool is_index =
      value.is_number_integer() && value.get<double>() >= 0 && value.get<double>() <= INT_MAX;
  return is_index ? "" : fmt::format("a whole number from 0 to {}", INT_MAX);
}

void check_rule(const MeshSource& source, const Rule& rule, std::string_view rest,
                const Json& value, const std::string& pointer) {
  const auto refuse = [&](const std::string& expected) {
    source.fail(fmt::format("{}: expected {}, found {}", printable(pointer), expected,
                            quote(value.dump())));
  };
  if (rest.empty()) {
    if (const std::string expected = expectation(rule, value); !expected.empty()) refuse(expected);
    return;
  }
  const std::string step(rest.substr(0, rest.find('/')));
  rest.remove_prefix(std::min(step.size() + 1, rest.size()));
  if (step == "*") {
    const bool is_map =
        pointer.ends_with("/attributes") || pointer.find("/targets/") != pointer.npos;
    if (is_map ? !value.is_object() : !value.is_array()) refuse(is_map ? "an object" : "a list");
    for (const auto& item : value.items()) {
      check_rule(source, rule, rest, item.value(), pointer + "/" + item.key());
    }
  } else if (!value.is_object()) {
    refuse("an object");
  } else if (value.contains(step)) {
    check_rule(source, rule, rest, value[step], pointer + "/" + step);
  }
}

void check_depth(const MeshSource& source, std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      in_string = !in_string;
    } else if (!in_string && (text[i] == ']' || text[i] == '}')) {
      --depth;
    } else if (!in_string && (text[i] == '[' || text[i] == '{') && ++depth > deepest_gltf_json) {
      source.fail(fmt::format("the JSON is nested deeper than the limit of {}", deepest_gltf_json));
    }
  }
}

Json parse(const MeshSource& source, std::string_view text) {
  check_depth(source, text);
  try {
    return Json::parse(valid_utf8(text));
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    source.fail("this is not glTF, or is cut short: " +
                printable(message.substr(message.find("] ") + 2, 200)));
  }
}

/// Any 2.x can be read, unless it says that a reader of 2.0 will not do.
void check_version(const MeshSource& source, const Json& root) {
  if (!root.is_object() || !root.contains(Json::json_pointer("/asset/version"))) {
    source.fail("this is not glTF: it has no asset.version");
  }
  const auto refuse = [&](const Json& version) {
    source.fail(fmt::format("the glTF version is {}; export it as 2.0", quote(version.dump())));
  };
  const Json& asset = root["asset"];
  const std::string version = asset["version"].dump();
  if (!version.starts_with("\"2.") && version != "\"2\"") refuse(asset["version"]);
  if (asset.contains("minVersion") && asset["minVersion"] != "2.0") refuse(asset["minVersion"]);
}

void check_required_extension(const MeshSource& source, const std::string& name) {
  const auto fits = [&](std::initializer_list<std::string_view> patterns) {
    return std::ranges::any_of(patterns, [&](auto each) { return matches_pattern(each, name); });
  };
  if (fits({draco_extension, "KHR_mesh_quantization", "EXT_mesh_gpu_instancing",
            "KHR_texture_transform"})) {
    return;
  }
  if (!fits({"*_materials_*", "*_texture_*", "*_lights_*", "KHR_animation_*", "KHR_xmp*",
             "KHR_techniques_webgl"})) {
    source.fail(
        fmt::format("the file requires the extension {}, which is not supported; export it "
                    "without",
                    quote(name)));
  }
  source.warn(fmt::format("the extension {} is not supported, so the mesh may look different",
                          quote(name)));
}

std::vector<Resource> take_resources(Json& root, const char* key) {
  std::vector<Resource> resources;
  for (const Json& item : root[key]) {
    resources.push_back({item.value("uri", ""), item.value("bufferView", -1)});
  }
  root.erase(key);
  return resources;
}

void move_indices(Json& root) {
  for (Json& mesh : root["meshes"]) {
    for (Json& primitive : mesh["primitives"]) {
      if (!primitive.contains("indices")) continue;
      primitive["attributes"][index_attribute] = primitive["indices"];
      primitive.erase("indices");
    }
  }
}

}  // namespace

PreparedJson prepare_json(const MeshSource& source, std::string_view text) {
  Json root = parse(source, text);
  check_version(source, root);
  drop_points_of_whole_numbers(root);
  for (const Rule& rule : rules) check_rule(source, rule, rule.path, root, "");
  for (const Json& name : root["extensionsRequired"]) check_required_extension(source, name);

  PreparedJson prepared{{}, take_resources(root, "buffers"), take_resources(root, "images")};
  for (const char* key : {"animations", "cameras", "extensions", "extras"}) root.erase(key);
  move_indices(root);
  prepared.text = root.dump();
  return prepared;
}

}  // namespace populace::gltf
