#include <algorithm>
#include <unordered_map>

#include "assets/makehuman_files.hpp"
#include "assets/makehuman_lines.hpp"
#include "assets/obj_parser.hpp"

namespace populace::makehuman {
namespace {

namespace fs = std::filesystem;

/// Some of MakeHuman's own meshes have a line of prose, which MPFB passes over. The count of
/// vertices still shows when a file is not whole.
obj::File read_obj(const fs::path& path) {
  std::string text = read_file(path, largest_text_file);
  for (Lines lines(path, text); lines.next();) {
    const std::string_view word = lines.word();
    const char first = ascii_lower(word.substr(0, 1)).front();
    if (word.size() > 2 && first >= 'a' && first <= 'z') {
      text[word.data() - text.data()] = '#';
    }
  }
  Inputs unrecorded;
  return obj::parse({path, unrecorded}, text);
}

Surface make_surface(const obj::File& file, std::span<const obj::Faces> parts) {
  Surface surface;
  std::unordered_map<std::uint64_t, std::uint32_t> vertices;
  const auto vertex_of = [&](const obj::Corner& corner) {
    const auto [entry, is_new] =
        vertices.try_emplace(std::uint64_t{corner[0]} << 32U | corner[1], surface.points.size());
    if (is_new) {
      surface.points.push_back(corner[0]);
      surface.texture_coordinates.push_back(
          corner[1] == obj::absent ? std::array<float, 2>{} : file.texture_coordinates[corner[1]]);
    }
    return entry->second;
  };
  for (const obj::Faces& faces : parts) {
    const obj::Corner* corners = faces.corners.data();
    for (const std::uint32_t size : faces.sizes) {
      for (std::uint32_t last = 2; last < size; ++last) {
        surface.triangles.push_back(
            {vertex_of(corners[0]), vertex_of(corners[last - 1]), vertex_of(corners[last])});
      }
      corners += size;
    }
  }
  return surface;
}

Binding read_binding(Lines& lines) {
  Binding binding;
  binding.vertices.fill(lines.index(base_vertex_count));
  if (lines.at_end()) return binding;
  binding.vertices[1] = lines.index(base_vertex_count);
  binding.vertices[2] = lines.index(base_vertex_count);
  for (double& weight : binding.weights) weight = lines.number();
  for (int axis = 0; axis < 3; ++axis) binding.offset[axis] = lines.number();
  binding.offset = from_file_axes(binding.offset);
  lines.finish();
  return binding;
}

void add_binding(Lines& lines, std::vector<Binding>& bindings) {
  constexpr std::size_t most_vertices = 1'000'000;
  bindings.push_back(read_binding(lines));
  if (bindings.size() <= most_vertices) return;
  throw InputError(lines.location(),
                   fmt::format("there are more than {} vertices; use a lighter mesh",
                               with_commas(most_vertices)));
}

/// Indices, and ranges such as "4 - 9". A range may go on from `last`, on the line before.
void read_deleted(Lines& lines, std::vector<bool>& listed, std::uint32_t& last, bool& in_range) {
  while (!lines.at_end()) {
    for (std::string_view word = lines.word(); !word.empty();) {
      if (word.starts_with('-')) {
        in_range = true;
        word.remove_prefix(1);
        continue;
      }
      const std::string_view digits = word.substr(0, word.find('-'));
      const std::uint32_t vertex = lines.index(digits, base_vertex_count);
      const std::uint32_t first = in_range ? std::min(last, vertex) : vertex;
      std::fill(listed.begin() + first, listed.begin() + vertex + 1, true);
      last = vertex;
      in_range = false;
      word.remove_prefix(digits.size());
    }
  }
}

Measure read_measure(Lines& lines, int axis) {
  Measure measure{{lines.index(base_vertex_count), lines.index(base_vertex_count)}, axis};
  measure.length = 0.1 * lines.number();
  if (measure.length < 1e-6) lines.fail_expecting("a length above 0");
  return measure;
}

fs::path read_companion(Lines lines, const fs::path& path, const Library& library) {
  const std::string_view name = lines.rest();
  lines.word();
  if (const auto found = library.resolve(path, name)) return *found;
  throw InputError(lines.location(),
                   fmt::format("the library has no file {}; install the asset again", quote(name)));
}

}  // namespace

BaseMesh read_base_mesh(const fs::path& path) {
  const obj::File file = read_obj(path);
  const auto require = [&](bool holds) {
    if (holds) return;
    throw InputError({path.string()}, "this is not MakeHuman's base mesh, hm08; install it again");
  };
  require(file.positions.size() == base_vertex_count);
  BaseMesh base;
  for (const Vec3& position : file.positions) {
    require(glm::length(position) < largest_number);
    base.positions.push_back(from_file_axes(position));
  }
  for (const obj::Faces& faces : file.parts) {
    const std::string& name = file.names[faces.group];
    std::vector<std::uint32_t>& group = base.groups[name];
    for (const obj::Corner& corner : faces.corners) group.push_back(corner[0]);
    if (name == "body" || name == "helper-tights") {
      require(std::ranges::count(faces.sizes, 4) == std::ssize(faces.sizes));
      std::vector<Quad>& quads = name == "body" ? base.skin_quads : base.tights;
      require(quads.empty());
      for (std::size_t at = 0; at < group.size(); at += 4) {
        quads.push_back({group[at], group[at + 1], group[at + 2], group[at + 3]});
      }
    }
    if (name == "body") base.skin = make_surface(file, {&faces, 1});
    std::ranges::sort(group);
    group.erase(std::unique(group.begin(), group.end()), group.end());
  }
  const std::vector<std::uint32_t>& skin = base.groups["body"];
  require(skin.size() == skin_vertex_count && skin.back() < skin_vertex_count);
  require(!base.tights.empty());
  return base;
}

Asset read_asset(const fs::path& path, const Library& library) {
  const std::string text = read_file(path, largest_text_file);
  Asset asset;
  asset.listed.resize(base_vertex_count);
  std::optional<Lines> mesh_line, material_line;  // The last of each counts.
  std::string section;
  std::uint32_t last_deleted = 0;
  bool in_range = false;
  for (Lines lines(path, text); lines.next();) {
    const char first = lines.rest().front();
    if ((first >= '0' && first <= '9') || first == '-') {
      if (section == "verts") add_binding(lines, asset.bindings);
      if (section == "delete_verts") read_deleted(lines, asset.listed, last_deleted, in_range);
      continue;
    }
    const std::string key = ascii_lower(lines.word());
    if (key == "verts" || key == "delete_verts" || key == "weights") section = key;
    if (key == "obj_file") mesh_line = lines;
    if (key == "material") material_line = lines;
    if (key == "tag") asset.tags.emplace_back(lines.rest());
    if (key == "x_scale") asset.measures[0] = read_measure(lines, 0);
    if (key == "z_scale") asset.measures[1] = read_measure(lines, 1);
    if (key == "y_scale") asset.measures[2] = read_measure(lines, 2);
    if (key == "basemesh" && ascii_lower(lines.word()) != "hm08") {
      lines.fail_expecting("hm08, the base mesh of MakeHuman 1");
    }
  }
  const Location where{path.string()};
  if (!mesh_line) throw InputError(where, "there is no obj_file line; install the asset again");
  const fs::path mesh = read_companion(*mesh_line, path, library);
  if (material_line) asset.material = read_companion(*material_line, path, library);
  const obj::File file = read_obj(mesh);
  if (file.positions.size() != asset.bindings.size()) {
    throw InputError(where, fmt::format("this fits {} vertices, but {} has {}; install both again",
                                        asset.bindings.size(), quote(mesh.filename().string()),
                                        file.positions.size()));
  }
  asset.surface = make_surface(file, file.parts);
  if (asset.surface.triangles.empty()) {
    throw InputError({mesh.string()}, "there are no faces; install the asset again");
  }
  for (const auto& [u, v] : asset.surface.texture_coordinates) {
    if (std::abs(u) + std::abs(v) < largest_number) continue;
    throw InputError({mesh.string()}, fmt::format("the texture coordinate {} {} is absurd", u, v));
  }
  asset.weights = library.resolve(path, path.stem().string() + ".mhw");
  return asset;
}

}  // namespace populace::makehuman
