#include "bodies/wear_fitting.hpp"

#include <span>

#include "assets/shapes.hpp"

namespace populace::bodies {
namespace {

/// Of the joints whose index `is_root` takes, and all below them.
std::vector<double> shares_below(const Figure& figure, const auto& is_root) {
  std::vector<double> is_below;  // 1 or 0.
  is_below.reserve(figure.joints.size());
  for (const Joint& joint : figure.joints) {
    const double inherited = joint.parent >= 0 ? is_below[joint.parent] : 0;
    is_below.push_back(is_root(is_below.size()) ? 1 : inherited);
  }
  std::vector<double> shares(figure.weights.size());
  std::ranges::transform(figure.weights, shares.begin(), [&](const Weights& weights) {
    const auto of = [&](int i) { return is_below[weights.joints[i]] * weights.shares[i]; };
    const double share = of(0) + of(1) + of(2) + of(3);
    return weights.shares[4] == 0 ? share : share + of(4) + of(5) + of(6) + of(7);
  });
  return shares;
}

}  // namespace

std::vector<std::uint8_t> vertices_named(const Mesh& mesh, std::string_view name) {
  std::vector<std::uint8_t> is_named(mesh.positions.size());
  for (const Part& part : mesh.parts) {
    if (std::ranges::count(part.names, name) == 0) continue;
    for (const auto& corners :
         std::span(mesh.triangles).subspan(part.first_triangle, part.triangle_count)) {
      for (const std::uint32_t vertex : corners) is_named[vertex] = 1;
    }
  }
  return is_named;
}

std::vector<double> head_shares(const Figure& figure) {
  return shares_below(
      figure, [&](std::size_t joint) { return joint == figure.keypoints[keypoint::ear].joint; });
}

std::vector<double> arm_shares(const Figure& figure) {
  const Vec3& shoulder = figure.keypoints[keypoint::shoulder].position;
  const double waist = (shoulder.z + figure.keypoints[keypoint::hip].position.z) / 2;
  return shares_below(figure, [&](std::size_t joint) {
    const Vec3& position = figure.joints[joint].position;
    return std::abs(position.x) > 0.85 * shoulder.x && position.z > waist;
  });
}

void add_worn_part(Figure& figure, std::string_view item, const Material& material,
                   const Mesh& piece, const std::vector<Weights>& weights) {
  Mesh& mesh = figure.mesh;
  Part& part = mesh.parts.emplace_back(Part{.names = {material.name}});
  if (material.name != item) part.names.emplace_back(item);
  part.material = mesh.materials.size();
  part.first_triangle = mesh.triangles.size();
  part.triangle_count = piece.triangles.size();
  mesh.materials.push_back(material);
  mesh.materials.back().double_sided = true;
  append_piece(mesh, piece);
  figure.weights.insert(figure.weights.end(), weights.begin(), weights.end());
}

}  // namespace populace::bodies
