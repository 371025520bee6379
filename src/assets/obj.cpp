#include <map>
#include <unordered_map>

#include "assets/mesh_builder.hpp"
#include "assets/mesh_formats.hpp"
#include "assets/obj_materials.hpp"
#include "assets/obj_parser.hpp"
#include "assets/polygon.hpp"
#include "assets/words.hpp"

namespace populace {
namespace obj {
namespace {

/// Makes pieces with a vertex for each different corner.
class PieceMaker {
 public:
  explicit PieceMaker(const File& file)
      : file_(file), first_vertex_(file.positions.size(), absent) {}

  Mesh make(const Faces& faces) {
    Mesh piece;
    std::vector<std::uint32_t> polygon;
    auto corner = faces.corners.begin();
    for (const std::uint32_t size : faces.sizes) {
      polygon.clear();
      while (polygon.size() < size) polygon.push_back(vertex_for(*corner++, piece));
      add_polygon(piece, polygon);
    }
    for (const Corner& used : corners_) first_vertex_[used[0]] = absent;
    corners_.clear();
    further_vertices_ = decltype(further_vertices_)();  // clear() would sweep all its buckets.
    return piece;
  }

 private:
  std::uint32_t vertex_for(const Corner& corner, Mesh& piece) {
    const auto next = static_cast<std::uint32_t>(corners_.size());
    std::uint32_t& first = first_vertex_[corner[0]];
    if (first == absent) {
      first = next;
    } else if (corners_[first] == corner) {
      return first;
    } else if (const auto [entry, is_new] = further_vertices_.try_emplace(corner, next); !is_new) {
      return entry->second;
    }
    add_vertex(corner, piece);
    return next;
  }

  void add_vertex(const Corner& corner, Mesh& piece) {
    const auto copy = [](const auto& from, std::uint32_t index, auto& to) {
      if (from.empty()) return;
      to.emplace_back();
      if (index != absent) to.back() = from[index];
    };
    corners_.push_back(corner);
    copy(file_.positions, corner[0], piece.positions);
    copy(file_.colors, corner[0], piece.colors);
    copy(file_.texture_coordinates, corner[1], piece.texture_coordinates);
    copy(file_.normals, corner[2], piece.normals);
  }

  struct Hash {
    std::size_t operator()(const Corner& corner) const {
      return std::hash<std::string_view>()({reinterpret_cast<const char*>(&corner), sizeof corner});
    }
  };

  const File& file_;
  std::vector<Corner> corners_;              ///< For each vertex of the piece.
  std::vector<std::uint32_t> first_vertex_;  ///< For each position of the file.
  std::unordered_map<Corner, std::uint32_t, Hash> further_vertices_;
};

/// `g a b` means two groups by the format, and one with a space by many exporters. Both select it.
std::vector<std::string> part_names(const MeshSource& source, const File& file,
                                    const Faces& faces) {
  if (faces.group == 0 && faces.object == 0) return {source.default_name()};
  std::vector<std::string> names = {file.names[faces.group]};
  std::string_view groups = file.names[faces.group];
  while (!groups.empty()) names.emplace_back(take_word(groups));
  names.push_back(file.names[faces.object]);
  return names;
}

void apply(const Mapping& mapping, Mesh& piece) {
  for (auto& [u, v] : piece.texture_coordinates) {
    const Vec2 mapped = Vec2(u, 1.0 - v) * mapping.scale + mapping.offset;
    u = static_cast<float>(mapped.x);
    v = static_cast<float>(1 - mapped.y);
  }
}

}  // namespace
}  // namespace obj

Mesh read_obj(const MeshSource& source, std::string_view bytes) {
  const obj::File file = obj::parse(source, bytes);
  MeshBuilder builder(source);

  std::set<std::string> used;
  for (const obj::Faces& faces : file.parts) used.insert(file.names[faces.material]);
  used.erase("");
  const auto materials = obj::read_materials(source, file.libraries, used);
  std::map<std::string, std::uint32_t> indices;
  for (const auto& [name, mapped] : materials)
    indices[name] = builder.add_material(mapped.material);

  obj::PieceMaker pieces(file);
  for (const obj::Faces& faces : file.parts) {
    const std::string& name = file.names[faces.material];
    builder.begin_part(obj::part_names(source, file, faces),
                       name.empty() ? builder.default_material() : indices[name]);
    Mesh piece = pieces.make(faces);
    if (!name.empty()) obj::apply(materials.at(name).mapping, piece);
    builder.add(piece);
  }
  return builder.finish();
}

}  // namespace populace
