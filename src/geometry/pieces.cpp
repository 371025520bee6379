#include "geometry/pieces.hpp"

#include <numeric>
#include <span>

#include <glm/common.hpp>

#include "geometry/disjoint_sets.hpp"

namespace populace {
namespace {

constexpr double weld_steps_per_metre = 1e5;
constexpr double least_volume = 1e-12;

using Corners = std::array<std::uint32_t, 3>;

/// The triangles, with one vertex standing for all that share its position.
std::vector<Corners> weld(const Mesh& mesh) {
  std::vector<std::pair<std::array<double, 3>, std::uint32_t>> keys;
  keys.reserve(mesh.positions.size());
  for (const Vec3& position : mesh.positions) {
    keys.emplace_back(to_array(glm::floor(position * weld_steps_per_metre + 0.5)), keys.size());
  }
  std::sort(keys.begin(), keys.end());
  std::vector<std::uint32_t> welded(keys.size());
  for (std::size_t i = 0, first = 0; i < keys.size(); ++i) {
    if (keys[i].first != keys[first].first) first = i;
    welded[keys[i].second] = keys[first].second;
  }
  std::vector<Corners> triangles = mesh.triangles;
  for (Corners& corners : triangles) {
    for (std::uint32_t& corner : corners) corner = welded[corner];
  }
  return triangles;
}

/// Which triangles meet at each edge. Side s of triangle t is numbered 3t + s.
class Edges {
 public:
  Edges(const std::vector<Corners>& triangles, const std::vector<bool>& live, std::size_t vertices)
      : edge_of_side_(3 * triangles.size()) {
    const auto for_each_side = [&](const auto& visit) {
      for (std::uint32_t side = 0; side < edge_of_side_.size(); ++side) {
        if (!live[side / 3]) continue;
        const Corners& corners = triangles[side / 3];
        const auto [low, high] = std::minmax(corners[side % 3], corners[(side + 1) % 3]);
        visit(low, high, side);
      }
    };
    // Counted out by their lower vertex, which leaves a handful to sort for each.
    std::vector<std::uint32_t> next(vertices + 1);
    for_each_side([&](std::uint32_t low, auto, auto) { ++next[low + 1]; });
    std::partial_sum(next.begin(), next.end(), next.begin());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> keys(next.back());
    for_each_side([&](auto low, auto high, auto side) { keys[next[low]++] = {high, side}; });
    sides_.reserve(keys.size());
    for (std::uint32_t low = 0, first = 0; low < vertices; first = next[low++]) {
      std::sort(keys.begin() + first, keys.begin() + next[low]);
      for (std::uint32_t i = first; i < next[low]; ++i) {
        if (i == first || keys[i].first != keys[i - 1].first) starts_.push_back(i);
        edge_of_side_[keys[i].second] = static_cast<std::uint32_t>(starts_.size() - 1);
        sides_.push_back(keys[i].second);
      }
    }
    starts_.push_back(static_cast<std::uint32_t>(sides_.size()));
  }

  [[nodiscard]] std::uint32_t count() const { return starts_.size() - 1; }
  [[nodiscard]] std::uint32_t of_side(std::uint32_t side) const { return edge_of_side_[side]; }
  [[nodiscard]] std::span<const std::uint32_t> sides(std::uint32_t edge) const {
    return std::span(sides_).subspan(starts_[edge], starts_[edge + 1] - starts_[edge]);
  }

 private:
  std::vector<std::uint32_t> edge_of_side_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> sides_;
};

/// Takes away triangles with a free edge until none is left, so that a floor sheet welded to a
/// wall does not hide that the wall is closed.
void peel_sheets(const Edges& edges, std::vector<bool>& live) {
  std::vector<std::uint32_t> uses(edges.count()), free_edges;
  for (std::uint32_t edge = 0; edge < edges.count(); ++edge) {
    uses[edge] = static_cast<std::uint32_t>(edges.sides(edge).size());
    if (uses[edge] == 1) free_edges.push_back(edge);
  }
  while (!free_edges.empty()) {
    const std::uint32_t edge = free_edges.back();
    free_edges.pop_back();
    for (const std::uint32_t side : edges.sides(edge)) {
      const std::uint32_t triangle = side / 3;
      if (!live[triangle]) continue;
      live[triangle] = false;
      for (std::uint32_t own = 3 * triangle; own < 3 * triangle + 3; ++own) {
        if (--uses[edges.of_side(own)] == 1) free_edges.push_back(edges.of_side(own));
      }
    }
  }
}

std::vector<bool> find_solids(const Mesh& mesh, const std::vector<Corners>& triangles) {
  std::vector<bool> live;
  live.reserve(triangles.size());
  for (const auto& [a, b, c] : triangles) live.push_back(a != b && b != c && c != a);
  const Edges edges(triangles, live, mesh.positions.size());
  peel_sheets(edges, live);

  // A piece is closed when each of its edges is run along equally often in both directions.
  DisjointSets pieces(triangles.size());
  std::vector<std::uint32_t> at_unbalanced_edges;
  for (std::uint32_t edge = 0; edge < edges.count(); ++edge) {
    int balance = 0;
    const std::uint32_t* first = nullptr;
    for (const std::uint32_t& side : edges.sides(edge)) {
      if (!live[side / 3]) continue;
      if (first == nullptr) first = &side;
      pieces.join(*first / 3, side / 3);
      balance += triangles[side / 3][side % 3] < triangles[side / 3][(side + 1) % 3] ? 1 : -1;
    }
    if (balance != 0) at_unbalanced_edges.push_back(*first / 3);
  }

  std::vector<double> volumes(triangles.size());
  for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
    if (!live[triangle]) continue;
    const std::uint32_t piece = pieces.find(triangle);
    const auto corner = [&](int index) {
      return mesh.positions[triangles[triangle][index]] - mesh.positions[triangles[piece][0]];
    };
    volumes[piece] += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
  }
  for (const std::uint32_t triangle : at_unbalanced_edges) volumes[pieces.find(triangle)] = 0;
  for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
    live[triangle] = volumes[pieces.find(triangle)] > least_volume;
  }
  return live;
}

}  // namespace

Pieces find_pieces(const Mesh& mesh) {
  const std::vector<Corners> triangles = weld(mesh);
  Pieces result{find_solids(mesh, triangles), {}};
  DisjointSets connected(mesh.positions.size());
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    if (result.solid[i]) continue;
    connected.join(triangles[i][0], triangles[i][1]);
    connected.join(triangles[i][0], triangles[i][2]);
  }
  result.open_piece.reserve(triangles.size());
  for (const Corners& corners : triangles) result.open_piece.push_back(connected.find(corners[0]));
  return result;
}

}  // namespace populace
