#include <glm/matrix.hpp>

#include "assets/rounded_shapes.hpp"
#include "assets/shapes.hpp"
#include "bodies/curve.hpp"
#include "bodies/wear_fitting.hpp"
#include "core/elementary.hpp"
#include "core/rotation.hpp"
#include "populace/wear.hpp"

// A hat is modelled at an adult's size, about the middle of its rim, and stretched to each skull.
namespace populace::bodies {
namespace {

/// The dome's half width, half length and height.
constexpr Vec3 dome(0.102, 0.122, 0.128);
/// Of the superellipse that is its profile.
constexpr double fullness = 2.35;
/// The skull, and the hair, stay within these shares of the dome.
constexpr double skull_share = 0.87;
constexpr double hair_share = 0.95;

double power(double base, double exponent) {
  return base > 0 ? portable::exp(exponent * portable::log(base)) : 0;
}

/// 1 on the dome, for a point above the rim in units of `dome`.
double dome_share(const Vec3& point) {
  return power(power(glm::length(plan(point)), fullness) + power(point.z, fullness), 1 / fullness);
}

/// Whether dome_share() is below `share`, as far as a ball inside the dome tells. It saves powers.
bool is_well_within(const Vec3& point, double share) {
  return glm::dot(point, point) < 0.999 * square(share);
}

/// The dome's point in a direction, which is in units of `dome`.
Vec3 on_dome(const Vec3& direction) { return dome * direction / dome_share(direction); }

/// The dome and the brim, which is a peak in front unless it is `full`.
Mesh make_shell(bool full) {
  constexpr int sides = 32;
  // From the brim's underside to its top: the share of its width, and the height.
  constexpr std::array<Vec2, 6> brim = {
      {{-0.01, -0.003}, {0.96, -0.003}, {1, -0.001}, {0.96, 0.001}, {0.3, 0.002}, {0.04, 0.008}}};
  constexpr std::array elevations = {9.0, 20.0, 32.0, 44.0, 56.0, 68.0, 79.0, 88.0};
  std::vector<std::vector<Vec3>> rings(brim.size() + elevations.size());
  for (int side = 0; side < sides; ++side) {
    const auto [sine, cosine] = portable::sincos_degrees(360.0 * side / sides);
    const double front = ramp(-sine, 0.35, 1);
    const double peak = front * (2 - front) * ramp(front, -0.3, 0.5);
    const double width = full ? 0.03 + 0.016 * square(sine) : 0.009 + 0.042 * peak;
    auto ring = rings.begin();
    for (const Vec2& step : brim) {
      const double out = step.x * width;
      (ring++)->emplace_back((dome.x + out) * cosine, (dome.y + out) * sine, step.y - 0.2 * out);
    }
    for (const double elevation : elevations) {
      const auto [up, level] = portable::sincos_degrees(elevation);
      (ring++)->push_back(on_dome({level * cosine, level * sine, up}));
    }
  }
  Mesh shell = loft_piece(rings);
  // The loft's lower end would close the opening for the head.
  const auto lid = shell.triangles.end() - std::ptrdiff_t{2} * (sides - 2);
  shell.triangles.erase(lid, lid + (sides - 2));
  return shell;
}

/// A rib over the crown from front to back, which sinks into the dome at `end` degrees up.
Mesh make_rib(double x, double half_width, double height, double end) {
  constexpr int steps = 14;
  std::vector<std::vector<Vec3>> rings;
  for (int step = 0; step <= steps; ++step) {
    const auto [up, back] = portable::sincos_degrees(glm::mix(end, 180 - end, 1.0 * step / steps));
    const double rise = step % steps == 0 ? -0.002 : height;
    const auto at = [&](double across, double lift) {
      const double side = (x + across) / dome.x;
      const double rest = std::sqrt(1 - square(side));
      const Vec3 point = on_dome({side, rest * back, rest * up});
      return point + lift * glm::normalize(point);
    };
    rings.push_back({at(half_width + 0.003, -0.003), at(half_width, rise), at(-half_width, rise),
                     at(-half_width - 0.003, -0.003)});
  }
  return loft_piece(rings);
}

Mesh make_hat(bool full_brim, bool three_ribs) {
  Mesh hat = make_shell(full_brim);
  append_piece(hat, make_rib(0, three_ribs ? 0.008 : 0.019, 0.006, 16));
  for (const double side : {-1, 1}) {
    if (three_ribs) append_piece(hat, make_rib(side * 0.034, 0.005, 0.0045, 24));
    // The slots for ear defenders.
    const Vec3 slot(side * (dome.x + 0.001), 0.004, 0.013);
    const Vec3 half(0.005, 0.019, 0.012);
    append_piece(hat, box_piece({slot - half, slot + half}));
  }
  return shade_smooth(hat);
}

const Mesh& draw_hat(Random& cut) {
  static const std::array hats = {make_hat(false, false), make_hat(false, true),
                                  make_hat(true, true)};
  return hats.at(cut.below(5) / 2);
}

/// Where a hat sits: the point `p`, in units of `dome`, is at `origin + axes * (size * p)`.
struct Seating {
  Mat3 axes{1};
  Vec3 origin{0};
  Vec3 size{1};

  [[nodiscard]] Vec3 to_hat(const Vec3& point) const {
    return glm::transpose(axes) * (point - origin) / size;
  }
};

/// The rim clears the brows, and is `tilt` degrees lower toward the back.
Seating seat_on(const std::vector<Vec3>& skull, const Vec3& eye, double tilt) {
  double crown = eye.z;
  for (const Vec3& point : skull) crown = std::max(crown, point.z);
  Seating seating{euler_rotation({-tilt, 0, 0}), {0, eye.y, glm::mix(eye.z, crown, 0.38)}};
  Bounds covered;
  for (const Vec3& point : skull) {
    if (const Vec3 local = seating.to_hat(point); local.z >= 0) covered.add(local);
  }
  seating.origin += seating.axes * Vec3(plan(covered.center()), 0);
  const Vec2 half = plan(covered.size()) / 2.0;
  const double room = 0.105 * (half.x + half.y);
  seating.size = Vec3(half + room, covered.max.z + 1.9 * room);
  double share = skull_share;
  for (const Vec3& point : skull) {
    const Vec3 local = seating.to_hat(point);
    if (local.z >= 0 && !is_well_within(local, share)) share = std::max(share, dome_share(local));
  }
  seating.size *= share / skull_share;
  return seating;
}

/// Brings a point of hair within the dome. Below the brim it may spread again.
Vec3 tuck(const Vec3& point) {
  if (is_well_within(point, skull_share)) return point;
  const double spread = 0.9 * std::max(-point.z - 0.14, 0.0);
  const double share = point.z > 0 ? dome_share(point) : glm::length(plan(point));
  if (share <= skull_share + spread) return point;
  const double factor = pressed(share, skull_share + spread, hair_share + spread) / share;
  return {plan(point) * factor, point.z > 0 ? point.z * factor : point.z};
}

}  // namespace

void add_hard_hat(Figure& figure, const Vec3& color, Random cut) {
  std::vector<Vec3>& positions = figure.mesh.positions;
  const std::vector<std::uint8_t> is_skin = vertices_named(figure.mesh, "skin");
  const std::vector<std::uint8_t> is_hair = vertices_named(figure.mesh, "hair");
  const std::vector<double> on_head = head_shares(figure);
  const Vec3& eye = figure.keypoints[keypoint::eye].position;
  std::vector<Vec3> skull;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    if (is_skin[i] != 0 && positions[i].z > eye.z - 0.02 * figure.stature)
      skull.push_back(positions[i]);
  }
  // Under a mask or a hood that hides the skin, that is the skull.
  if (std::ranges::none_of(skull, [&](const Vec3& point) { return point.z > eye.z + 0.04; })) {
    std::ranges::copy_if(positions, std::back_inserter(skull),
                         [&](const Vec3& point) { return point.z > eye.z; });
  }
  const Seating seating = seat_on(skull, eye, cut.uniform(6, 10));

  const Weights head{.joints = {figure.keypoints[keypoint::ear].joint}};
  for (std::size_t i = 0; i < positions.size(); ++i) {
    if (is_skin[i] != 0 || (is_hair[i] == 0 && on_head[i] < 0.5)) continue;
    const Vec3 local = seating.to_hat(positions[i]);
    positions[i] += seating.axes * (seating.size * (tuck(local) - local));
    if (local.z > -0.14) figure.weights[i] = head;
  }

  Mesh hat = draw_hat(cut);
  const Vec3 stretch = seating.size / dome;
  const Mat3& axes = seating.axes;
  transform(hat, Mat3(axes[0] * stretch.x, axes[1] * stretch.y, axes[2] * stretch.z),
            seating.origin);
  const std::string name(name_of(WearKind::hard_hat));
  add_worn_part(figure, name, plain_material(name, 0.9 * color, cut.uniform(0.25, 0.42)), hat,
                std::vector(hat.positions.size(), head));
}

}  // namespace populace::bodies
