#include "scene/starter.hpp"

#include <charconv>

#include <fmt/core.h>

#include "assets/mesh_file.hpp"
#include "core/json_writer.hpp"
#include "core/named_files.hpp"
#include "core/text.hpp"
#include "scene/axes.hpp"
#include "scene/floor_survey.hpp"
#include "scene/limits.hpp"
#include "scene/sizing.hpp"

namespace populace::embedded {
std::string_view starter_scene();
std::string_view scene_schema();
}  // namespace populace::embedded

namespace populace::scene {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view fitted_text =
    R"(# A Populace scene. Metres and degrees, Z up. Paths are relative to this file.
version: 1
seed: 1                             # another seed gives other frames

# The place. 'populace inspect' lists a mesh's parts.
environment:
  - name: place
    mesh: {mesh}
{up}{scale}
# What may be placed: built-in props, boxes, or your meshes, as in {{mesh: chair.glb}}.
{sizes}pools:
  goods:
    - {{builtin: crate, weight: 3, scale: {{uniform: [{smaller}, {larger}]}}}}
    - {{builtin: drum{prop_scale}}}
  cones: [{{builtin: cone{prop_scale}}}]

# Where. Things drop from a zone's top onto the first surface inside it, so end it below any roof.
zones:
  floor: {{box: {{min: {min}, max: {max}}}}}

# How many, and by which rules. Populations are placed in this order.
populations:
  - name: goods
    pool: goods
    zone: floor
    count: {{uniform: [{fewest}, {most}]}}
    spacing: {{mode: footprint, distance: {gap}}}
{footing}  - name: cones
    pool: cones
    zone: floor
    count: {cones}
    spacing: {{mode: center, distance: {unit}}}
{footing}
# Each camera takes a labelled picture of each frame. These two are drawn anew every time.
# For a fixed one, write {{name: door, position: [x, y, z], look_at: [x, y, z]}}.
cameras:
  - name: view
    count: 2
    zone: floor
    height: {{uniform: [{lowest}, {highest}]}}
    look_at: goods
    distance: {{uniform: [{nearest}, {furthest}]}}
    fov: 60
    size: [640, 480]
render: {{quality: fast}}             # bounced looks better, and takes longer
)";

/// A key of a list's entry, with its comment.
std::string line(const std::string& text, std::string_view comment) {
  return fmt::format("    {:<30}  # {}\n", text, comment);
}

double to_digits(double value, int digits) {
  const std::string text = fmt::format("{:.{}e}", value, digits - 1);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

std::string number(double value) { return fmt::format("{:.12g}", value + 0.0); }

std::string yaml_string(std::string_view text) {
  std::string result;
  append_json_string(result, text);
  return result;
}

bool can_be_written(const std::string& text) {
  return printable(text) == text && text.size() <= longest_text;
}

std::string path_from(const fs::path& folder, const fs::path& mesh) {
  // Links among the folders are resolved, as they will be when ".." is followed.
  std::error_code error;
  const fs::path absolute = fs::absolute(mesh, error);
  const fs::path between =
      fs::relative(absolute.parent_path(), fs::absolute(folder / ".", error), error);
  std::string path = (between.empty() ? absolute : (between / mesh.filename()).lexically_normal());
  if (!can_be_written(path) || path.find('\\') != std::string::npos) {
    throw InputError({printable(path)},
                     "a scene cannot name a path that holds a backslash, a control character or "
                     "bytes that are not UTF-8; rename it");
  }
  return path;
}

struct UpAxis {
  Vec3 axis;
  std::string_view reason;
};

UpAxis choose_up(const MeshFile& file, const fs::path& path) {
  if (file.stated_up) return {*file.stated_up, "as the file states"};
  if (is_gltf(path)) return {{0, 1, 0}, "as in all glTF files"};
  const Vec3 size = file.mesh.bounds().size();
  if (2 * size.z < std::min(size.x, size.y)) {
    return {{0, 0, 1}, "a guess: the file does not say, but it is flattest along z"};
  }
  return {{0, 1, 0}, "the default; try z if the place lies on its side"};
}

/// The size of a thing: a metre, unless that would not fit the place or would be lost in it.
double choose_unit(const Vec3& size) {
  const double span = std::sqrt(size.x * size.y);
  if (span >= 3 && span <= 200) return 1;
  return std::clamp(to_digits(span / (span < 3 ? 8 : 50), 1), 1e-3, 1e5);
}

Bounds zone_over(const Floor& floor, double unit) {
  // With no name to tell the floor from a table, the zone ends below the table.
  const double wanted = (floor.name.empty() ? 0.3 : 2) * unit;
  Bounds zone = floor.bounds;
  zone.min.z -= 0.5 * unit;
  zone.max.z += std::clamp(0.8 * floor.headroom, 0.1 * unit, wanted);
  double grain = 1e-4;
  while (grain * 101 < unit * 10) grain *= 10;
  for (int axis = 0; axis < 3; ++axis) {
    zone.min[axis] = std::max(std::floor(zone.min[axis] / grain + 1e-3) * grain, -farthest);
    zone.max[axis] = std::min(std::ceil(zone.max[axis] / grain - 1e-3) * grain, farthest);
  }
  return zone;
}

std::string footing_rules(const Floor& floor, double unit) {
  std::string text;
  if (!floor.name.empty()) {
    text += line(fmt::format("ground: [{}]", yaml_string("place/" + floor.name)),
                 "stand on this part alone");
  }
  if (!floor.is_level) {
    text += line("tilt: true", "lean with the ground, which is uneven");
    text += line("support_tolerance: " + number(unit / 10), "the widest gap under a base");
  }
  return text;
}

struct Fit {
  std::string mesh;
  UpAxis up;
  double scale;
  bool is_scale_stated;
  Vec3 size;
  double unit;
  Floor floor;
};

std::string write(const Fit& fit) {
  const double unit = fit.unit;
  const auto point = [](const Vec3& p) {
    return fmt::format("[{}, {}, {}]", number(p.x), number(p.y), number(p.z));
  };
  const Bounds zone = zone_over(fit.floor, unit);
  const double typical = std::clamp(fit.floor.area / (10 * unit * unit), 1.0, 300.0);
  const auto count = [&](double share) { return std::ceil(to_digits(typical * share, 2)); };
  const std::string scale = line("scale: " + number(fit.scale),
                                 fit.is_scale_stated ? "metres per unit, as the file states"
                                                     : "metres per unit: 0.01 for centimetres");
  const std::string sizes = fmt::format(
      "# The place is {} by {} m, so they are scaled to suit. If its 'scale' is wrong,\n"
      "# start again with 'populace init --scale', since every length below depends on it.\n",
      number(to_digits(fit.size.x, 3)), number(to_digits(fit.size.y, 3)));
  const double eye = to_digits(std::clamp(0.8 * fit.floor.headroom, 0.5 * unit, 2.5 * unit), 2);
  const double reach =
      to_digits(std::min(0.4 * std::max(zone.size().x, zone.size().y), 8 * unit), 2);
  using fmt::arg;
  return fmt::format(fitted_text, arg("mesh", yaml_string(fit.mesh)),
                     arg("up", line("up: " + axis_name(fit.up.axis), fit.up.reason)),
                     arg("scale", scale), arg("sizes", unit == 1 ? "" : sizes),
                     arg("smaller", number(0.8 * unit)), arg("larger", number(1.2 * unit)),
                     arg("prop_scale", unit == 1 ? "" : ", scale: " + number(unit)),
                     arg("min", point(zone.min)), arg("max", point(zone.max)),
                     arg("fewest", count(0.75)), arg("most", count(1.25)), arg("cones", count(0.3)),
                     arg("gap", number(0.2 * unit)), arg("unit", number(unit)),
                     arg("lowest", number(0.6 * eye)), arg("highest", number(eye)),
                     arg("nearest", number(reach / 2)), arg("furthest", number(reach)),
                     arg("footing", footing_rules(fit.floor, unit)));
}

}  // namespace

std::string_view starter_scene() { return embedded::starter_scene(); }

std::string_view scene_schema() { return embedded::scene_schema(); }

std::string fitted_scene(const fs::path& mesh, const fs::path& folder, Warnings& warnings,
                         const KnownAboutMesh& known) {
  const Location where{printable(mesh.string())};
  require_file(mesh);
  Inputs inputs;
  MeshFile file = load_mesh(mesh, inputs);
  warnings.insert(warnings.end(), inputs.warnings.begin(), inputs.warnings.end());
  if (file.mesh.triangles.empty()) {
    throw InputError(where, "the file has no triangles; export it with its faces");
  }

  const UpAxis up = known.up ? UpAxis{*known.up, "the file's up axis"} : choose_up(file, mesh);
  const double scale = known.scale.value_or(
      std::clamp(to_digits(file.stated_metres_per_unit.value_or(1), 6), scales.min, scales.max));
  transform(file.mesh, to_scene_axes(up.axis, default_front(up.axis)) * scale, Vec3(0));
  const Bounds bounds = file.mesh.bounds();
  check_extent(bounds, Distribution::constant(1), {where, "mesh"});

  const double unit = choose_unit(bounds.size());
  std::optional<Floor> floor = find_main_floor(file.mesh, unit);
  if (!floor) {
    throw InputError(where, fmt::format("with {} up, nothing in the mesh is level enough to stand "
                                        "on; name another axis with 'populace init --up'",
                                        axis_name(up.axis)));
  }
  if (floor->area < 0.1 * bounds.size().x * bounds.size().y) {
    warnings.push_back(where.prefix(
        "little of the mesh is level enough to stand on; check the scene's 'up' and its zone"));
  }
  if (floor->usual_headroom < 1.9 * unit) {
    warnings.push_back(where.prefix(fmt::format(
        "the floor at z = {} has only {} m free above it. If that is a space under the real "
        "floor, raise the scene's zone and change its 'ground'; 'populace inspect' lists the "
        "levels",
        number(to_digits(floor->bounds.max.z, 3)), number(to_digits(floor->usual_headroom, 2)))));
  }
  if (unit != 1) {
    warnings.push_back(where.prefix(
        fmt::format("the place is {} by {} m, so the scene's things are {} times "
                    "their real size. If that is wrong, start again with its unit in metres: "
                    "'populace init --scale 0.01' for centimetres",
                    number(to_digits(bounds.size().x, 3)), number(to_digits(bounds.size().y, 3)),
                    number(unit))));
  }
  if (!can_be_written("place/" + floor->name)) floor->name.clear();
  return write({path_from(folder, mesh), up, scale, !known.scale && file.stated_metres_per_unit,
                bounds.size(), unit, *floor});
}

}  // namespace populace::scene
