#include "bodies/trunk_wrap.hpp"

#include "bodies/articulation.hpp"
#include "bodies/curve.hpp"
#include "bodies/many_angles.hpp"
#include "bodies/ray_hit.hpp"
#include "bodies/wear_fitting.hpp"
#include "core/elementary.hpp"

namespace populace::bodies {
namespace {

constexpr int rows = TrunkWrap::rows;
constexpr int columns = TrunkWrap::columns;
constexpr int level_rows = TrunkWrap::level_rows;
constexpr std::size_t nodes = std::size_t{rows} * columns;
constexpr double degrees_a_row = 6.5;
constexpr double degrees_a_column = 360.0 / columns;
constexpr double lowest_level = -0.3;  ///< Of the triangles that may reach up to the hem.

Vec3 direction_of(int node) {
  static const auto directions = [] {
    std::vector<Vec3> all;
    for (int row = 0; row < rows; ++row) {
      const auto [up, level] =
          portable::sincos_degrees(degrees_a_row * std::max(row + 1 - level_rows, 0));
      for (int column = 0; column < columns; ++column) {
        const auto [left, front] = portable::sincos_degrees(degrees_a_column * column);
        all.emplace_back(level * left, -level * front, up);
      }
    }
    return all;
  }();
  return directions[node];
}

double mix(double first, double second, double share) { return glm::mix(first, second, share); }
Weights mix(const Weights& first, const Weights& second, double share) {
  return mix_weights(first, second, share);
}

/// The value between nodes, at a column and a row within the grid.
template <typename Value>
Value sample(const std::vector<Value>& values, const Vec2& place) {
  const int column = static_cast<int>(place.x);
  const int row = std::min(static_cast<int>(place.y), rows - 2);
  const auto along = [&](int at) {
    return mix(values[TrunkWrap::node(at, column)], values[TrunkWrap::node(at, column + 1)],
               place.x - column);
  };
  return mix(along(row), along(row + 1), place.y - row);
}

}  // namespace

Weights mix_weights(const Weights& first, const Weights& second, double share) {
  if (first.shares[1] == 0 && second.shares[1] == 0 && first.joints[0] == second.joints[0]) {
    return {.joints = {first.joints[0]}};
  }
  std::array<std::pair<std::uint16_t, double>, 16> sums{};
  std::size_t count = 0;
  for (const auto& [weights, factor] : {std::pair(&first, 1 - share), std::pair(&second, share)}) {
    for (std::size_t i = 0; i < weights->joints.size() && weights->shares[i] > 0; ++i) {
      std::size_t place = 0;
      while (place < count && sums[place].first != weights->joints[i]) ++place;
      count = std::max(count, place + 1);
      sums[place] = {weights->joints[i], sums[place].second + factor * weights->shares[i]};
    }
  }
  return heaviest(std::span(sums).first(count));
}

TrunkWrap::TrunkWrap(const Figure& figure, Random folds)
    : shoulder_(figure.keypoints[keypoint::shoulder].position),
      hip_z_(figure.keypoints[keypoint::hip].position.z),
      radii_(nodes),
      weights_(nodes),
      is_hair_(vertices_named(figure.mesh, "hair")),
      on_head_(head_shares(figure)),
      on_arm_(arm_shares(figure)),
      places_(figure.mesh.positions.size()) {
  centre_ = {0, shoulder_.y - 0.03 * height(), hip_z_ + levels.back() * height()};
  locate(figure);
  measure(figure);
  drape(folds);
}

TrunkWrap::Ray TrunkWrap::ray(int row, int column) const {
  const double level = levels.at(std::min(row, level_rows - 1));
  return {{plan(centre_), hip_z_ + level * height()}, direction_of(node(row, column))};
}

Vec3 TrunkWrap::point(int row, int column) const {
  const auto [origin, direction] = ray(row, column);
  return origin + direction * radii_[node(row, column)];
}

Vec3 TrunkWrap::origin_for(const Vec3& point) const {
  return {plan(centre_), std::min(point.z, centre_.z)};
}

void TrunkWrap::locate(const Figure& figure) {
  const std::vector<Vec3>& points = figure.mesh.positions;
  std::vector<std::uint32_t> near;
  std::vector<double> ys,
      xs;  // Of each one's bearing, and then of its elevation if it is in the fan.
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if ((on_head_[i] > 0.5 && is_hair_[i] == 0) || !(level_of(points[i]) > lowest_level)) continue;
    near.push_back(i);
    const Vec3 way = points[i] - centre_;
    ys.push_back(way.x);
    xs.push_back(-way.y);
    if (way.z < 0) continue;
    ys.push_back(way.z);
    xs.push_back(glm::length(plan(way)));
  }
  const std::vector<double> angles = atan2_degrees(ys, xs);
  auto next = angles.begin();
  for (const std::uint32_t i : near) {
    const double bearing = *next++;
    const double column = (bearing < 0 ? bearing + 360 : bearing) / degrees_a_column;
    if (points[i].z >= centre_.z) {
      places_[i].emplace(column, level_rows - 1 + *next++ / degrees_a_row);
      continue;
    }
    const double level = level_of(points[i]);
    int row = 0;
    while (row + 2 < level_rows && levels.at(row + 1) < level) ++row;
    places_[i].emplace(column,
                       row + (level - levels.at(row)) / (levels.at(row + 1) - levels.at(row)));
  }
}

void TrunkWrap::measure(const Figure& figure) {
  const Mesh& mesh = figure.mesh;
  std::vector<const Vec2*> places(places_.size());  // Of the vertices that the cloth must clear.
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::optional<Vec2>& place = places_[i];
    if (!place || is_hair_[i] != 0 || on_head_[i] >= 0.5) continue;
    const Vec3& point = mesh.positions[i];
    const double level = level_of(point);
    const double side = std::abs(point.x) / half_span();
    const bool is_neck = side < 0.4 && level > 1.2;
    // It starts a node beyond the armhole, whose edge lies between nodes.
    const bool is_sleeve = on_arm_[i] > 0.5 && (side > 1.25 || level < 0.88);
    if (!is_neck && !is_sleeve) places[i] = &*place;
  }
  // The cloth clears the top of a sleeve, but does not swing with it.
  std::vector<Exit> exits(nodes);
  for (const auto& corners : mesh.triangles) {
    const auto [a, b, c] = corners;
    if (places[a] == nullptr || places[b] == nullptr || places[c] == nullptr) continue;
    const bool is_trunk = std::max({on_arm_[a], on_arm_[b], on_arm_[c]}) <= 0.5;
    meet(figure, corners, {*places[a], *places[b], *places[c]}, is_trunk ? &exits : nullptr);
  }
  take_weights(figure, exits);
  blur_weights();
}

[[gnu::flatten]] void TrunkWrap::meet(const Figure& figure,
                                      const std::array<std::uint32_t, 3>& corners,
                                      std::array<Vec2, 3> places, std::vector<Exit>* exits) {
  Bounds extent;
  for (Vec2& place : places) {
    const double turns = (place.x - places[0].x) / columns;
    if (std::abs(turns) >= 0.5) place.x -= columns * std::round(turns);
    extent.add(Vec3(place, 0));
  }
  extent = extent.grown(0.25);  // Straight edges curve in the grid.
  const auto corner = [&](int index) { return figure.mesh.positions[corners[index]]; };
  const Vec3 a = corner(0), b = corner(1), c = corner(2);
  const int last_row = std::min(static_cast<int>(std::floor(extent.max.y)), rows - 1);
  for (int row = std::max(static_cast<int>(std::ceil(extent.min.y)), 0); row <= last_row; ++row) {
    for (int column = static_cast<int>(std::ceil(extent.min.x)); column <= extent.max.x; ++column) {
      const auto [origin, direction] = ray(row, column);
      const std::optional<RayHit> hit = meet_triangle(origin, direction, a, b, c);
      if (!hit) continue;
      const int at = node(row, column);
      radii_[at] = std::max(radii_[at], hit->distance);
      if (exits == nullptr || hit->distance <= (*exits)[at].radius) continue;
      (*exits)[at] = {hit->distance, corners, hit->shares};
    }
  }
}

/// Rays that left by the neck or a sleeve take after the row below.
void TrunkWrap::take_weights(const Figure& figure, const std::vector<Exit>& exits) {
  for (std::size_t at = 0; at < nodes; ++at) {
    const bool is_hem = at < columns;
    if (radii_[at] == 0) radii_[at] = is_hem ? half_span() / 2 : radii_[at - columns];
    const Exit& exit = exits[at];
    if (exit.radius == 0) {
      if (!is_hem) weights_[at] = weights_[at - columns];
      continue;
    }
    const auto of = [&](int corner) { return figure.weights[exit.corners.at(corner)]; };
    const Weights edge =
        mix_weights(of(0), of(1), ramp(exit.shares.x, 0, std::max(1 - exit.shares.y, 1e-9)));
    weights_[at] = mix_weights(edge, of(2), ramp(exit.shares.y, 0, 1));
  }
}

/// Over the shoulders, so that an edge stays a smooth line when an arm moves.
void TrunkWrap::blur_weights() {
  for (int pass = 0; pass < 2; ++pass) {
    const std::vector<Weights> before = weights_;
    for (int row = level_rows - 2; row + 1 < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        const auto between = [&](int up, int left) {
          return mix(before[node(row + up, column + left)], before[node(row - up, column - left)],
                     0.5);
        };
        const int at = node(row, column);
        weights_[at] = mix(before[at], mix(between(0, 1), between(1, 0), 0.5), 0.7);
      }
    }
  }
}

void TrunkWrap::drape(Random folds) {
  for (double& radius : radii_) radius += ease();
  const std::vector<double> least = radii_;
  // It falls from the chest and the shoulder blades, and tapers no faster than this.
  constexpr double taper = 0.2;
  for (int row = level_rows - 2; row >= 0; --row) {
    const double step = taper * height() * (levels.at(row + 1) - levels.at(row));
    for (int column = 0; column < columns; ++column) {
      double& radius = radii_[node(row, column)];
      radius = std::max(radius, radii_[node(row + 1, column)] - step);
    }
  }
  // It spans hollows, and rounds off what stands out.
  const double chord = portable::sincos_degrees(degrees_a_column).cosine;
  for (int pass = 0; pass < 12; ++pass) {
    const std::vector<double> before = radii_;
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        const int at = node(row, column);
        const double left = before[node(row, column + 1)];
        const double right = before[node(row, column - 1)];
        const double below = before[node(std::max(row - 1, 0), column)];
        const double above = before[node(std::min(row + 1, rows - 1), column)];
        const double taut = row < level_rows + 4 ? 2 * chord * left * right / (left + right) : 0;
        const double blurred = (4 * before[at] + left + right + below + above) / 8;
        radii_[at] =
            pass < 9 ? std::max(before[at], taut) : std::max(blurred, least[at] - 0.35 * ease());
      }
    }
  }
  const Vec3 phases{folds.uniform(0, 360), folds.uniform(0, 360), folds.uniform(0, 360)};
  const auto wave = [](double degrees) { return 1 + portable::sincos_degrees(degrees).sine; };
  for (int row = 0; row < level_rows; ++row) {
    const double level = levels.at(row);
    for (int column = 0; column < columns; ++column) {
      const double bearing = degrees_a_column * column;
      const double fold =
          wave(7 * bearing + 260 * level + phases.x) * wave(3 * bearing - 420 * level + phases.y) +
          wave(11 * bearing - 200 * level + phases.z);
      radii_[node(row, column)] += 0.17 * ease() * fold * ramp(level, levels.back(), 0.35);
    }
  }
}

[[gnu::flatten]] void TrunkWrap::make_room(Figure& figure,
                                           const std::vector<double>& margins) const {
  for (std::size_t i = 0; i < places_.size(); ++i) {
    const bool is_hair = is_hair_[i] != 0;
    Vec3& point = figure.mesh.positions[i];
    const std::optional<Vec2>& known = places_[i];
    if (!known || level_of(point) < levels.front()) continue;
    const Vec2 place = *known;
    if (place.y > rows - 1) continue;
    const double margin = sample(margins, place);
    if (margin < -6 * ease()) continue;
    const double cloth = sample(radii_, place);
    const Vec3 origin = origin_for(point);
    const double radius = glm::distance(point, origin);
    if (radius == 0) continue;
    if (!is_hair && on_arm_[i] > 0) {
      // The top of a sleeve is held by the strap, and so cannot swing through it.
      const double held =
          ramp(margin, -6 * ease(), 0) * ramp(radius, cloth + 4 * ease(), cloth + ease());
      if (held > 0) figure.weights[i] = mix(figure.weights[i], sample(weights_, place), held);
    }
    double moved = radius;
    if (is_hair) {
      moved = -pressed(-radius, -cloth - 2.5 * ease(), -cloth - ease());
    } else if (radius < cloth + 2 * ease()) {
      moved = pressed(radius, cloth - ease(), cloth - 0.5 * ease()) -
              1.6 * ease() * ramp(margin, ease(), 5 * ease());
    }
    const double share = ramp(margin, -2 * ease(), 0);
    point = origin + (point - origin) * (glm::mix(radius, moved, share) / radius);
  }
}

}  // namespace populace::bodies
