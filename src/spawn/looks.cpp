#include "spawn/looks.hpp"

#include <fmt/core.h>

#include "core/elementary.hpp"
#include "core/srgb.hpp"
#include "scene/imaging.hpp"
#include "spawn/view_points.hpp"

namespace populace::spawn {
namespace {

using Rgb = std::array<double, 3>;

/// After these, a lamp that found no free place in its zone is left out.
constexpr std::uint64_t lamp_attempts = 100;

/// Linear sRGB whose greatest channel is 1. Krystek, "An algorithm to calculate correlated colour
/// temperature", 1985, gives the black body's place in the CIE's chart of 1960.
Rgb color_of_temperature(double kelvins) {
  const auto quadratic = [&](double a, double b, double c) {
    return a + (b + c * kelvins) * kelvins;
  };
  const double u = quadratic(0.860117757, 1.54118254e-4, 1.28641212e-7) /
                   quadratic(1, 8.42420235e-4, 7.08145163e-7);
  const double v = quadratic(0.317398726, 4.22806245e-5, 4.20481691e-8) /
                   quadratic(1, -2.89741816e-5, 1.61456053e-7);
  const Vec3 xyz(3 * u, 2 * v, 4 - u - 10 * v);
  const Vec3 rgb = glm::max(
      Vec3(glm::dot(xyz, {3.2406, -1.5372, -0.4986}), glm::dot(xyz, {-0.9689, 1.8758, 0.0415}),
           glm::dot(xyz, {0.0557, -0.2040, 1.0570})),
      0.0);
  return to_array(rgb / std::max({rgb.x, rgb.y, rgb.z}));
}

Rgb draw_color(const scene::ColorRule& rule, Random random) {
  using Kind = scene::ColorRule::Kind;
  if (rule.kind == Kind::temperature) return color_of_temperature(rule.temperature.draw(random));
  Vec3 srgb;
  if (rule.kind == Kind::channels) {
    srgb = draw_point(rule.channels, random);
  } else if (rule.kind == Kind::choice) {
    srgb = to_vec3(rule.colors[random.below(rule.colors.size())]);
  } else {
    const Vec3 first = to_vec3(rule.colors[0]);
    srgb = first + (to_vec3(rule.colors[1]) - first) * random.unit();
  }
  return {linear_from_srgb(srgb.x), linear_from_srgb(srgb.y), linear_from_srgb(srgb.z)};
}

/// A draw too short to have a direction gives `otherwise`.
Rgb draw_direction(const scene::VaryingPoint& rule, const Random& random, const Rgb& otherwise) {
  const Vec3 direction = draw_point(rule, random.branch("direction"));
  const double length = glm::length(direction);
  return length > 1e-100 ? to_array(direction / length) : otherwise;
}

Sun draw_sun(const scene::SunRule& rule, const Random& random) {
  Sun sun;
  if (rule.direction) {
    sun.direction = draw_direction(*rule.direction, random, sun.direction);
  } else {
    const auto around = portable::sincos_degrees(draw_number(rule.azimuth, random, "azimuth"));
    const auto up = portable::sincos_degrees(draw_number(rule.elevation, random, "elevation"));
    sun.direction =
        to_array(Vec3(around.sine * up.cosine, around.cosine * up.cosine, up.sine) + 0.0);
  }
  sun.color = draw_color(rule.color, random.branch("color"));
  sun.strength = draw_number(rule.strength, random, "strength");
  sun.angle = draw_number(rule.angle, random, "angle");
  return sun;
}

Sky draw_sky(const scene::SkyRule& rule, const Random& random) {
  const auto draw = [&](const scene::ColorRule& own, std::string_view key) {
    return rule.color ? draw_color(*rule.color, random.branch("color"))
                      : draw_color(own, random.branch(key));
  };
  return {draw(rule.zenith, "zenith"), draw(rule.horizon, "horizon"), draw(rule.ground, "ground"),
          draw_number(rule.strength, random, "strength")};
}

std::optional<Vec3> place_lamp(const world::World& world, const scene::LampRule& rule,
                               std::uint64_t number, const Random& random) {
  if (const auto* array = std::get_if<scene::LampArray>(&rule.place))
    return place_in(*array, number);
  if (const auto* point = std::get_if<scene::VaryingPoint>(&rule.place)) {
    return draw_point(*point, random);
  }
  for (std::uint64_t attempt = 0; attempt < lamp_attempts; ++attempt) {
    const std::optional<Vec3> point =
        draw_point(world, std::get<scene::ZonePoint>(rule.place), random.branch(attempt));
    if (point && !is_in_scenery(world.scenery(), *point, 0)) return point;
  }
  return std::nullopt;
}

void draw_lamps(const world::World& world, const scene::LampRule& rule, const Random& random,
                std::vector<Lamp>& lamps) {
  Random count_stream = random.branch("count");
  const std::uint64_t count = rule.count.draw_count(count_stream);
  const bool is_single = std::holds_alternative<scene::VaryingPoint>(rule.place);
  // The lamps of a row or a grid are one model, so they share their draws.
  const bool are_alike = std::holds_alternative<scene::LampArray>(rule.place);
  for (std::uint64_t number = 0; number < count; ++number) {
    const Random own = random.branch("lamps").branch(number);
    if (own.branch("chance").unit() >= rule.chance) continue;
    const std::optional<Vec3> position = place_lamp(world, rule, number, own.branch("position"));
    if (!position) continue;
    const Random& draws = are_alike ? random : own;
    Lamp& lamp = lamps.emplace_back();
    lamp.name = is_single ? rule.name : fmt::format("{}#{}", rule.name, number + 1);
    lamp.position = to_array(*position);
    lamp.color = draw_color(rule.color, draws.branch("color"));
    lamp.strength = draw_number(rule.strength, draws, "strength");
    lamp.radius = draw_number(rule.radius, draws, "radius");
    if (!rule.cone) continue;
    lamp.cone = draw_number(*rule.cone, draws, "cone");
    lamp.direction = draw_direction(rule.direction, draws, lamp.direction);
  }
}

Tint draw_tint(const scene::TintRule& rule, Random random) {
  // Keyed by what it names, so that adding a tint changes no other.
  for (const scene::Pattern& pattern : rule.materials) random = random.branch(pattern.text);
  const Vec3 color = to_vec3(draw_color(rule.color, random.branch("color")));
  return {to_array(color * draw_number(rule.brightness, random, "brightness"))};
}

}  // namespace

Vec3 place_in(const scene::LampArray& array, std::uint64_t number) {
  const auto share = [](std::uint64_t step, std::uint32_t count) {
    return count > 1 ? static_cast<double>(step) / (count - 1) : 0.5;
  };
  Vec3 shares(share(number % array.count[0], array.count[0]));
  if (!array.is_row) shares.y = share(number / array.count[0], array.count[1]);
  return to_vec3(array.from) + (to_vec3(array.to) - to_vec3(array.from)) * shares;
}

Look draw_look(const world::World& world, const scene::LookRules& rules, const Random& random) {
  Look look;
  look.sun = draw_sun(rules.sun, random.branch("sun"));
  look.sky = draw_sky(rules.sky, random.branch("sky"));
  for (const scene::LampRule& rule : rules.lamps) {
    draw_lamps(world, rule, random.branch("lamps").branch(rule.name), look.lamps);
  }
  look.exposure = draw_number(rules.exposure, random, "exposure");
  look.noise = draw_number(rules.noise, random, "noise");
  for (const scene::TintRule& rule : rules.tints) {
    look.tints.push_back(draw_tint(rule, random.branch("tints")));
  }
  return look;
}

}  // namespace populace::spawn
