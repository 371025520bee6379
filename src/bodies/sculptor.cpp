#include "bodies/sculptor.hpp"

#include <numeric>

#include "assets/shapes.hpp"
#include "bodies/colors.hpp"
#include "core/elementary.hpp"

namespace populace::bodies {
namespace {

using Corners = std::array<std::uint32_t, 3>;

constexpr std::array<double, stuff_names.size()> roughnesses = {0.9, 0.9,  0.55, 0.8,
                                                                0.6, 0.65, 0.5,  0.3};

Vec3 middle(std::span<const Vec3> points) {
  return std::accumulate(points.begin(), points.end(), Vec3(0)) / double(points.size());
}

/// The tips are the two points that follow the rows, and each is its triangles' last corner.
std::vector<Corners> triangulate(std::uint32_t sides, std::uint32_t points) {
  std::vector<Corners> triangles;
  triangles.reserve(2 * std::size_t{points});
  const std::uint32_t last_row = points - sides;
  for (std::uint32_t side = 0; side < sides; ++side) {
    const std::uint32_t next = (side + 1) % sides;
    triangles.push_back({next, side, points});
    triangles.push_back({last_row + side, last_row + next, points + 1});
    for (std::uint32_t row = 0; row < last_row; row += sides) {
      const std::uint32_t a = row + side, b = row + next, c = b + sides, d = a + sides;
      // The two halves are cut as mirror images, so that a face is symmetric.
      const bool first_half = 2 * side < sides;
      triangles.push_back({a, b, first_half ? c : d});
      triangles.push_back({first_half ? a : b, c, d});
    }
  }
  return triangles;
}

/// Of the nose, and then of each pair.
std::array<double, 9> keypoint_depths(const Physique& body) {
  const double cloth = 0.008 * body.stature;
  const Vec3 seat = body.section(0.03);
  return {0.06 * body.head,
          0.08 * body.head,
          0.14 * body.head,
          std::max(1.3 * body.arm_radius, body.section(shoulder_level).z) + cloth,
          0.65 * (body.arm_radius + body.wrist_radius) + cloth,
          1.6 * body.wrist_radius + cloth,
          std::max({seat.y, seat.z, 1.3 * body.thigh_radius}) + 2 * cloth,
          0.5 * body.thigh_radius + 0.9 * body.ankle_radius + cloth,
          2 * body.ankle_radius + cloth};
}

}  // namespace

std::span<const Vec2> unit_circle(std::uint32_t sides) {
  static const auto circles = [] {
    std::array<std::vector<Vec2>, 21> all;
    for (std::size_t count = 1; count < all.size(); ++count) {
      for (std::size_t i = 0; i < count; ++i) {
        const auto [sine, cosine] = portable::sincos_degrees(360.0 * i / count);
        all[count].emplace_back(sine, cosine);
      }
    }
    return all;
  }();
  return circles.at(sides);
}

void Tube::add_ring(const Vec3& centre, const Vec3& across, const Vec3& deep,
                    joint::Index follows) {
  for (const Vec2& way : unit_circle(sides)) add(centre + across * way.x + deep * way.y, follows);
}

void Sculptor::add(Stuff stuff, const Tube& tube) {
  std::vector<Vec3>& positions = figure_.mesh.positions;
  const auto first = static_cast<std::uint32_t>(positions.size());
  const auto count = static_cast<std::uint32_t>(tube.points.size());
  const std::span<const Vec3> rows = tube.points;
  positions.insert(positions.end(), rows.begin(), rows.end());
  positions.push_back(tube.first_tip.value_or(middle(rows.first(tube.sides))));
  positions.push_back(tube.last_tip.value_or(middle(rows.last(tube.sides))));
  std::vector<Weights>& weights = figure_.weights;
  weights.insert(weights.end(), tube.weights.begin(), tube.weights.end());
  weights.insert(weights.end(), {tube.weights.front(), tube.weights.back()});

  const std::vector<Corners> triangles = triangulate(tube.sides, count);
  const Vec3* points = &positions[first];
  std::vector<Vec3> normals(count + 2, Vec3(0));
  double volume = 0;
  for (const auto& [a, b, c] : triangles) {
    const Vec3 area = glm::cross(points[b] - points[a], points[c] - points[a]);
    volume += glm::dot(area, points[a] - points[0]);
    normals[c] += area;
    const bool flat_end = c >= count && !(c == count ? tube.first_tip : tube.last_tip);
    if (flat_end) continue;  // A hem stays crisp.
    normals[a] += area;
    normals[b] += area;
  }
  const bool inward = volume < 0;
  for (const Vec3& normal : normals) {
    figure_.mesh.normals.push_back(unit_normal(inward ? -normal : normal));
  }
  Triangles& kept = triangles_[static_cast<std::size_t>(stuff)];
  for (const auto& [a, b, c] : triangles) {
    kept.push_back({first + a, first + (inward ? c : b), first + (inward ? b : c)});
  }
}

void Sculptor::add_local(Stuff stuff, Tube tube) {
  const auto place = [&](Vec3& point, const Weights& follows) {
    point = in_frame(skeleton.joints()[follows.joints[0]], point);
  };
  for (std::size_t i = 0; i < tube.points.size(); ++i) place(tube.points[i], tube.weights[i]);
  if (tube.first_tip) place(*tube.first_tip, tube.weights.front());
  if (tube.last_tip) place(*tube.last_tip, tube.weights.back());
  add(stuff, tube);
}

void Sculptor::add_blob(Stuff stuff, joint::Index follows, const Vec3& centre, const Mat3& axes,
                        std::uint32_t sides) {
  Tube tube(sides);
  const std::uint32_t bands = sides / 2;
  for (const Vec2& latitude : unit_circle(2 * bands).subspan(1, bands - 1)) {
    tube.add_ring(centre + axes[2] * latitude.y, axes[0] * latitude.x, axes[1] * latitude.x,
                  follows);
  }
  tube.first_tip = centre + axes[2];
  tube.last_tip = centre - axes[2];
  add_local(stuff, std::move(tube));
}

void Sculptor::soften_seams(Stuff stuff, joint::Index pair, double radius, double drape) {
  const Joint& one = skeleton[joint::on(left, pair)];
  const Joint& other = skeleton[joint::on(right, pair)];
  const Vec3 line = other.position - one.position;
  const Vec3 limbs = (one.rotation[2] + other.rotation[2]) / 2.0;
  Mesh& mesh = figure_.mesh;
  std::vector<bool> done(mesh.positions.size());
  for (const Corners& corners : triangles_[static_cast<std::size_t>(stuff)]) {
    for (const std::uint32_t vertex : corners) {
      if (done[vertex]) continue;
      done[vertex] = true;
      const Vec3 point = mesh.positions[vertex] - one.position;
      const Vec3 away = point - line * ramp(glm::dot(point, line), 0, glm::dot(line, line));
      const double distance = glm::length(away);
      const double weight = 0.8 * ramp(distance, 2 * radius, radius);
      if (weight == 0) continue;
      const auto& [x, y, z] = mesh.normals[vertex];
      const Vec3 rounded = glm::mix(Vec3(x, y, z) * distance, away, weight);
      const double downward = std::min(glm::dot(rounded, limbs), 0.0);
      mesh.normals[vertex] = unit_normal(rounded - limbs * (drape * downward));
    }
  }
}

Figure Sculptor::finish() {
  Mesh& mesh = figure_.mesh;
  for (std::uint32_t stuff = 0; stuff < stuff_names.size(); ++stuff) {
    const std::string name(stuff_names[stuff]);
    mesh.materials.push_back(
        plain_material(name, linear_color(looks.colors[stuff]), roughnesses[stuff]));
    const Triangles& triangles = triangles_[stuff];
    mesh.parts.push_back({.names = {name},
                          .material = stuff,
                          .first_triangle = static_cast<std::uint32_t>(mesh.triangles.size()),
                          .triangle_count = static_cast<std::uint32_t>(triangles.size())});
    mesh.triangles.insert(mesh.triangles.end(), triangles.begin(), triangles.end());
  }
  figure_.joints = skeleton.bones();
  figure_.rest_joints = Skeleton(body).bones();
  // The joints from the nose to the ankles are the keypoints, in their order.
  const std::array depths = keypoint_depths(body);
  for (std::size_t i = 0; i < figure_.keypoints.size(); ++i) {
    const auto index = static_cast<joint::Index>(joint::nose + i);
    figure_.keypoints[i] = {skeleton[index].position, depths[(i + 1) / 2],
                            index < joint::shoulder ? joint::head : index};
  }
  figure_.stature = body.stature;
  return std::move(figure_);
}

}  // namespace populace::bodies
