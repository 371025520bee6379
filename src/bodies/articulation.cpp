#include "bodies/articulation.hpp"

#include <glm/matrix.hpp>

namespace populace::bodies {
namespace {

/// Takes p to linear * p + shift.
struct Move {
  Mat3 linear;
  Vec3 shift;
};

std::vector<Move> moves_between(const std::vector<Joint>& from, const std::vector<Joint>& to) {
  std::vector<Move> moves;
  moves.reserve(from.size());
  for (std::size_t i = 0; i < from.size(); ++i) {
    const Mat3 turn = to[i].rotation * glm::transpose(from[i].rotation);
    moves.push_back({turn, to[i].position - turn * from[i].position});
  }
  return moves;
}

Move blend(const std::vector<Move>& moves, const Weights& weights) {
  if (weights.shares[1] == 0) return moves[weights.joints[0]];
  Move sum{Mat3(0), Vec3(0)};
  for (std::size_t i = 0; i < weights.shares.size() && weights.shares[i] > 0; ++i) {
    const double share = weights.shares[i];
    sum.linear += moves[weights.joints[i]].linear * share;
    sum.shift += moves[weights.joints[i]].shift * share;
  }
  return sum;
}

Move reversed(const Move& move) {
  // Two joints that are half a turn apart flatten what lies between them, which cannot be undone.
  const bool is_flat = std::abs(glm::determinant(move.linear)) < 1e-9;
  const Mat3 back = is_flat ? glm::transpose(move.linear) : glm::inverse(move.linear);
  return {back, -(back * move.shift)};
}

[[gnu::flatten]] void move_figure(Figure& figure, const auto& move_of) {
  Mesh& mesh = figure.mesh;
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const Move move = move_of(figure.weights[i]);
    mesh.positions[i] = move.linear * mesh.positions[i] + move.shift;
    const auto [x, y, z] = mesh.normals[i];
    const glm::vec3 turned(move.linear * Vec3(x, y, z));
    mesh.normals[i] = {turned.x, turned.y, turned.z};
  }
  // Apart, since a root and a division would hold up the long loop above. Zero stays zero.
  for (auto& [x, y, z] : mesh.normals) {
    const float scale = 1 / std::sqrt(x * x + y * y + z * z + 1e-36F);
    x *= scale;
    y *= scale;
    z *= scale;
  }
  for (Keypoint& point : figure.keypoints) {
    const Move move = move_of(Weights{{point.joint}});
    point.position = move.linear * point.position + move.shift;
  }
}

}  // namespace

Weights heaviest(std::span<std::pair<std::uint16_t, double>> weights) {
  // They are few, and mostly in order already.
  for (std::size_t i = 1; i < weights.size(); ++i) {
    for (std::size_t at = i; at > 0; --at) {
      auto &before = weights[at - 1], &one = weights[at];
      if (before.second > one.second || (before.second == one.second && before.first < one.first))
        break;
      std::swap(before, one);
    }
  }
  // Shares are whole numbers of this step, so that floats add them up to exactly 1.
  constexpr double step = 0x1p-16;
  Weights kept;
  weights = weights.first(std::min(weights.size(), kept.shares.size()));
  double sum = 0;
  for (const auto& [joint, weight] : weights) sum += std::max(weight, 0.0);
  kept.joints[0] = weights[0].first;
  for (std::size_t i = 1; i < weights.size(); ++i) {
    const double steps = weights[i].second / sum / step;
    if (!(steps >= 1)) break;
    const float share = static_cast<float>(static_cast<int>(steps)) * static_cast<float>(step);
    kept.joints[i] = weights[i].first;
    kept.shares[i] = share;
    kept.shares[0] -= share;
  }
  return kept;
}

void keep_four_joints(Figure& figure) {
  for (Weights& weights : figure.weights) {
    std::array<std::pair<std::uint16_t, double>, 4> kept;
    if (weights.shares[kept.size()] == 0) continue;
    for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = {weights.joints[i], weights.shares[i]};
    weights = heaviest(kept);
  }
}

void put_in_pose(Figure& figure, std::vector<Joint> joints) {
  const std::vector<Move> moves = moves_between(figure.rest_joints, joints);
  move_figure(figure, [&](const Weights& weights) { return blend(moves, weights); });
  figure.joints = std::move(joints);
}

void put_at_rest(Figure& figure) {
  const std::vector<Move> moves = moves_between(figure.rest_joints, figure.joints);
  move_figure(figure, [&](const Weights& weights) { return reversed(blend(moves, weights)); });
  figure.joints = figure.rest_joints;
}

double lowest_among(const Figure& figure, const std::vector<Joint>& joints,
                    std::span<const std::uint32_t> vertices) {
  const std::vector<Move> moves = moves_between(figure.rest_joints, joints);
  double lowest = infinity;
  for (const std::uint32_t vertex : vertices) {
    const Move move = blend(moves, figure.weights[vertex]);
    lowest = std::min(lowest, (move.linear * figure.mesh.positions[vertex] + move.shift).z);
  }
  return lowest;
}

Joint relative_to_parent(const std::vector<Joint>& joints, std::size_t index) {
  const Joint& joint = joints[index];
  if (joint.parent < 0) return joint;
  const Joint& parent = joints[joint.parent];
  const Mat3 back = glm::transpose(parent.rotation);
  return {joint.name, joint.parent, back * (joint.position - parent.position),
          back * joint.rotation};
}

}  // namespace populace::bodies
