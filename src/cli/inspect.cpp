#include <map>
#include <set>

#include <fmt/core.h>

#include "assets/mesh_file.hpp"
#include "cli/axis_option.hpp"
#include "cli/commands.hpp"
#include "core/text.hpp"
#include "scene/axes.hpp"
#include "scene/limits.hpp"
#include "scene/measures.hpp"
#include "scene/mesh_survey.hpp"

namespace populace::cli {
namespace {

using scene::describe;

/// Up to this many parts, bounds by material tell more than bounds by part.
constexpr std::size_t few_parts = 8;
constexpr std::size_t most_surfaces = 200;

/// Different names, in the order in which they were first added.
struct Names {
  std::vector<std::string_view> list;
  std::set<std::string_view> seen;

  void add(std::string_view name) {
    if (seen.insert(name).second) list.push_back(name);
  }
  [[nodiscard]] std::string joined() const {
    std::string text;
    for (const std::string_view name : list) text += (text.empty() ? "" : ", ") + printable(name);
    return text;
  }
};

/// All the parts that share their own name.
struct Row {
  std::uint64_t triangles = 0;
  Bounds bounds;
  Names materials;
  Names other_names;
};

std::map<std::string_view, Row> rows_of(const Mesh& mesh) {
  std::map<std::string_view, Row> rows;
  for (const Part& part : mesh.parts) {
    Row& row = rows[part.names.front()];
    row.triangles += part.triangle_count;
    row.materials.add(mesh.materials[part.material].name);
    for (std::size_t i = 1; i < part.names.size(); ++i) row.other_names.add(part.names[i]);
    for (std::uint32_t i = 0; i < part.triangle_count; ++i) {
      for (const auto vertex : mesh.triangles[part.first_triangle + i])
        row.bounds.add(mesh.positions[vertex]);
    }
  }
  return rows;
}

/// Which way the file is read.
struct Axes {
  Vec3 up{0, 1, 0};
  Vec3 front{0, 0, 1};
};

std::optional<Axes> read_axes(const Arguments& arguments) {
  if (!arguments.has("--up") && !arguments.has("--front")) return std::nullopt;
  Axes axes;
  axes.up = read_axis(arguments, "--up").value_or(axes.up);
  axes.front = read_axis(arguments, "--front").value_or(scene::default_front(axes.up));
  if (glm::dot(axes.up, axes.front) == 0) return axes;
  throw InputError(
      fmt::format("--front: {} lies along the up axis, {}; choose another, or set --up",
                  scene::axis_name(axes.front), scene::axis_name(axes.up)));
}

void print_materials(const Mesh& mesh) {
  const std::vector<Bounds> bounds = scene::material_bounds(mesh);
  fmt::print("\n{:<24}  bounds\n", "material");
  for (std::size_t index = 0; index < bounds.size(); ++index) {
    if (bounds[index].empty()) continue;
    fmt::print("{:<24}  {}\n", printable(mesh.materials[index].name), describe(bounds[index]));
  }
}

/// `mesh` is in scene axes.
void print_surfaces(const Mesh& mesh, const Vec3& up) {
  std::vector<scene::PartSurface> surfaces = scene::survey_surfaces(mesh);
  fmt::print("\nlevel surfaces, with the file's {} as up{}\n", scene::axis_name(up),
             surfaces.empty() ? ": none" : "");
  if (surfaces.empty()) return;
  const std::size_t left_out = scene::keep_largest(surfaces, most_surfaces);
  const auto row = [](const std::string& height, const std::string& above, const std::string& area,
                      const std::string& part) {
    fmt::print("{:>10}  {:>10}  {:>10}  {}\n", height, above, area, part);
  };
  row("height", "above base", "area", "part");
  for (const auto& [surface, above_base, part, copies] : surfaces) {
    row(describe(surface.height), describe(above_base), describe(surface.area),
        printable(part) + (copies > 0 ? fmt::format(" and {} alike", with_commas(copies)) : ""));
  }
  if (left_out > 0) fmt::print("and {} smaller\n", with_commas(left_out));
}

void print_summary(const std::filesystem::path& path, const MeshFile& file,
                   const std::optional<Axes>& axes, const Names& materials) {
  const auto line = [](std::string_view label, const std::string& text) {
    fmt::print("{:<11}{}\n", label, text);
  };
  line("triangles", with_commas(file.mesh.triangles.size()));
  if (file.mesh.triangles.empty()) return;
  const Bounds bounds = file.mesh.bounds();
  if (axes) {
    line("axes", fmt::format("the scene's, for 'up: {}' and 'front: {}'",
                             scene::axis_name(axes->up), scene::axis_name(axes->front)));
  } else {
    line("axes", "the file's own; --up shows the scene's");
  }
  line("bounds", describe(bounds));
  line("size", describe(bounds.size(), " x "));
  if (scene::is_gltf(path)) {
    line("up", "y, by glTF's rule");
    line("unit", "1 m, by glTF's rule");
  } else {
    line("up", file.stated_up ? scene::axis_name(*file.stated_up) : "not stated");
    line("unit", file.stated_metres_per_unit ? fmt::format("{:g} m", *file.stated_metres_per_unit)
                                             : "not stated");
  }
  line("materials", materials.joined());
}

void print_parts(const Mesh& mesh, const Names& parts) {
  const auto rows = rows_of(mesh);
  std::size_t width = 4;
  for (const std::string_view name : parts.list)
    width = std::max(width, std::min<std::size_t>(name.size(), 48));
  fmt::print("\n{:<{}}  {:>9}  bounds\n", "part", width, "triangles");
  for (const std::string_view name : parts.list) {
    const Row& row = rows.at(name);
    fmt::print("{:<{}}  {:>9}  {}\n", printable(name), width, with_commas(row.triangles),
               describe(row.bounds));
    fmt::print(
        "    materials: {}{}{}\n", row.materials.joined(),
        row.other_names.list.empty() ? "" : "; also selected by: ", row.other_names.joined());
  }
}

int inspect(const Arguments& arguments) {
  const std::filesystem::path path = *arguments.text("MESH");
  Inputs inputs;
  const std::optional<Axes> axes = read_axes(arguments);
  const auto scale = arguments.number("--scale", scene::scales.min, scene::scales.max);
  MeshFile file = scene::load_for_survey(path, inputs);
  if (axes) transform(file.mesh, scene::to_scene_axes(axes->up, axes->front), Vec3(0));
  if (scale) transform(file.mesh, glm::dmat3(*scale), Vec3(0));
  print_warnings(inputs.warnings);
  Names parts;
  Names materials;
  for (const Part& part : file.mesh.parts) {
    parts.add(part.names.front());
    materials.add(file.mesh.materials[part.material].name);
  }
  if (arguments.has("--json")) {
    fmt::print("{}\n", scene::summary_json(file.mesh));
    return exit_done;
  }
  print_summary(path, file, axes, materials);
  if (file.mesh.triangles.empty()) return exit_done;
  print_parts(file.mesh, parts);
  if (parts.list.size() <= few_parts && materials.list.size() > 1) print_materials(file.mesh);
  const Vec3 up = axes ? axes->up : scene::declared_up(file, path).value_or(Axes().up);
  if (!axes) transform(file.mesh, scene::to_scene_axes(up, scene::default_front(up)), Vec3(0));
  print_surfaces(file.mesh, up);
  return exit_done;
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "Show a mesh's size, parts, materials and level surfaces",
          "populace inspect warehouse.glb --up y",
          {{"MESH", "", "A glTF, GLB, OBJ, FBX, COLLADA, PLY or STL file", Option::Use::required},
           axis_option("--up", "The file's up axis, as in a scene. Shows everything in scene axes"),
           axis_option("--front", "The file's front, as in a scene. Likewise"),
           {"--scale", "METRES", "The file's unit, as in a scene. Shows every length in metres"},
           {"--json", "", "Print one JSON object"}},
          inspect};
}

}  // namespace populace::cli
