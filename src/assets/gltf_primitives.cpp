#include "assets/gltf_primitives.hpp"

#include <fmt/core.h>

#include "assets/gltf_draco.hpp"
#include "assets/gltf_json.hpp"
#include "assets/shapes.hpp"

namespace populace::gltf {
namespace {

template <std::size_t Size>
std::array<float, Size> to_floats(const std::array<double, Size>& values) {
  std::array<float, Size> result;
  std::ranges::copy(values, result.begin());
  return result;
}

Vec3 widen(const std::array<float, 3>& normal) { return {normal[0], normal[1], normal[2]}; }

std::size_t triangles_in(int mode, std::size_t corners) {
  if (corners < 3) return 0;
  return mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : corners - 2;
}

/// Where the corners of triangle `i` are in a primitive's sequence of vertices.
std::array<std::size_t, 3> corners_of(int mode, std::size_t i) {
  if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) return {i, i + 1 + i % 2, i + 2 - i % 2};
  if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {i + 1, i + 2, 0};
  return {3 * i, 3 * i + 1, 3 * i + 2};
}

/// Each JOINTS_n with its WEIGHTS_n.
using Influences = std::vector<std::pair<const Accessor*, const Accessor*>>;

/// The weighted mean of the joints that move one element.
Affine blend(const MeshSource& source, const Influences& sets, std::span<const Affine> joints,
             std::uint32_t element) {
  Affine sum{Mat3(0), Vec3(0)};
  double total = 0;
  for (const auto& [indices, weights] : sets) {
    const auto index = indices->get<4>(element);
    const auto weight = weights->get<4>(element);
    for (std::size_t i = 0; i < 4; ++i) {
      if (weight[i] == 0) continue;
      if (!(index[i] >= 0 && index[i] < static_cast<double>(joints.size()))) {
        source.fail(
            fmt::format("a vertex uses joint {}, but its skin has {}", index[i], joints.size()));
      }
      const Affine& joint = joints[static_cast<std::size_t>(index[i])];
      sum.linear += weight[i] * joint.linear;
      sum.translation += weight[i] * joint.translation;
      total += weight[i];
    }
  }
  return total == 0 ? joints.front() : Affine{sum.linear / total, sum.translation / total};
}

}  // namespace

struct Primitives::Reading {
  const tinygltf::Primitive& primitive;
  const std::map<std::string, Accessor>& decompressed;
  std::size_t element_count = 0;
  /// For each vertex of the piece, its element of the accessors.
  std::vector<std::uint32_t> elements = {};
  Mesh piece = {};
};

std::size_t Primitives::triangle_count(const tinygltf::Primitive& primitive) const {
  if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
    document_.source.fail(fmt::format("a primitive has the unknown mode {}", primitive.mode));
  }
  const auto& attributes = primitive.attributes;
  if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !attributes.contains("POSITION")) return 0;
  const int corners =
      attributes.at(attributes.contains(index_attribute) ? index_attribute : "POSITION");
  return triangles_in(primitive.mode, accessors_.describe(corners).count);
}

const Accessor* Primitives::attribute(const Reading& reading, const std::string& name,
                                      std::size_t width) {
  const Accessor* accessor = nullptr;
  if (reading.decompressed.contains(name)) {
    accessor = &reading.decompressed.at(name);
  } else if (reading.primitive.attributes.contains(name)) {
    accessor = &accessors_.at(reading.primitive.attributes.at(name));
  }
  if (accessor != nullptr) accessors_.require(*accessor, name, width, reading.element_count);
  return accessor;
}

void Primitives::read_triangles(Reading& reading) {
  const Accessor* indices = attribute(reading, index_attribute, 1);
  const Accessor& positions = *attribute(reading, "POSITION", 3);
  if (positions.data == nullptr && positions.replaced.empty()) {
    document_.source.fail("a primitive's positions have no data");
  }
  const std::size_t count = reading.element_count = positions.count;
  vertex_of_.resize(std::max(vertex_of_.size(), count));

  const auto vertex_at = [&](std::size_t corner) {
    const double index = indices ? indices->get<1>(corner)[0] : static_cast<double>(corner);
    if (!(index >= 0 && index < static_cast<double>(count)) || index != std::floor(index)) {
      document_.source.fail(
          fmt::format("a primitive has the index {}, but only {} vertices", index, count));
    }
    const auto element = static_cast<std::uint32_t>(index);
    if (vertex_of_[element] == 0) {
      reading.elements.push_back(element);
      vertex_of_[element] = reading.elements.size();
    }
    return vertex_of_[element] - 1;
  };
  // Draco gives a list of triangles, whatever the mode.
  const int mode = reading.decompressed.empty() ? reading.primitive.mode : TINYGLTF_MODE_TRIANGLES;
  const std::size_t corners = indices ? indices->count : count;
  if (mode == TINYGLTF_MODE_TRIANGLES && corners % 3 != 0) {
    document_.source.warn(
        fmt::format("a list of triangles has {} corners; the odd ones are left out", corners));
  }
  reading.piece.triangles.resize(triangles_in(mode, corners));
  for (std::size_t i = 0; i < reading.piece.triangles.size(); ++i) {
    const auto [a, b, c] = corners_of(mode, i);
    reading.piece.triangles[i] = {vertex_at(a), vertex_at(b), vertex_at(c)};
  }
  for (const std::uint32_t element : reading.elements) vertex_of_[element] = 0;
}

void Primitives::read_vertices(Reading& reading, const Mapping& mapping) {
  const Accessor* positions = attribute(reading, "POSITION", 3);
  const Accessor* normals = attribute(reading, "NORMAL", 3);
  const Accessor* colors = attribute(reading, "COLOR_0", 3);
  const Accessor* coordinates = attribute(reading, fmt::format("TEXCOORD_{}", mapping.set), 2);
  Mesh& piece = reading.piece;
  for (const std::uint32_t element : reading.elements) {
    piece.positions.push_back(to_vec3(positions->get<3>(element)));
    if (normals) piece.normals.push_back(to_floats(normals->get<3>(element)));
    if (colors) piece.colors.push_back(to_floats(colors->get<4>(element)));
    if (coordinates) {
      const auto [u, v] = coordinates->get<2>(element);
      const Vec3 mapped = mapping.matrix * Vec3(u, v, 1);
      piece.texture_coordinates.push_back(to_floats<2>({mapped.x, mapped.y}));
    }
  }
}

void Primitives::morph(Reading& reading, std::span<const double> weights) {
  Mesh& piece = reading.piece;
  const auto& targets = reading.primitive.targets;
  for (std::size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
    const auto for_each_shift = [&](const std::string& name, std::size_t count, const auto& apply) {
      if (weights[target] == 0 || !targets[target].contains(name)) return;
      const Accessor& shifts = accessors_.at(targets[target].at(name));
      accessors_.require(shifts, "a morph target", 3, reading.element_count);
      for (std::size_t i = 0; i < count; ++i) {
        apply(i, weights[target] * to_vec3(shifts.get<3>(reading.elements[i])));
      }
    };
    for_each_shift("POSITION", piece.positions.size(),
                   [&](std::size_t i, const Vec3& shift) { piece.positions[i] += shift; });
    for_each_shift("NORMAL", piece.normals.size(), [&](std::size_t i, const Vec3& shift) {
      piece.normals[i] = to_floats(to_array(widen(piece.normals[i]) + shift));
    });
  }
}

void Primitives::skin(Reading& reading, std::span<const Affine> joints) {
  Influences sets;
  while (const Accessor* indices = attribute(reading, fmt::format("JOINTS_{}", sets.size()), 4)) {
    const Accessor* weights = attribute(reading, fmt::format("WEIGHTS_{}", sets.size()), 4);
    if (weights == nullptr) document_.source.fail("a skinned primitive has joints but no weights");
    sets.emplace_back(indices, weights);
  }

  Mesh& piece = reading.piece;
  std::vector<bool> mirrored;
  for (std::size_t i = 0; i < piece.positions.size(); ++i) {
    const auto [linear, translation] = blend(document_.source, sets, joints, reading.elements[i]);
    piece.positions[i] = linear * piece.positions[i] + translation;
    mirrored.push_back(glm::dot(linear[0], glm::cross(linear[1], linear[2])) < 0);
    if (!piece.normals.empty()) piece.normals[i] = unit_normal(linear * widen(piece.normals[i]));
  }
  for (auto& triangle : piece.triangles) {
    if (mirrored[triangle[0]]) std::swap(triangle[1], triangle[2]);
  }
}

Mesh Primitives::read(const tinygltf::Primitive& primitive, const Pose& pose,
                      const Mapping& mapping) {
  auto& decompressed = decompressed_[&primitive];
  if (decompressed.empty() && primitive.extensions.contains(draco_extension)) {
    decompressed = decode_draco(document_, accessors_, primitive, triangle_count(primitive));
  }
  Reading reading{primitive, decompressed};
  read_triangles(reading);
  read_vertices(reading, mapping);
  morph(reading, pose.morph_weights);
  if (is_skinned(primitive, pose)) skin(reading, pose.joints);
  return std::move(reading.piece);
}

}  // namespace populace::gltf
