#include "audit/view_checks.hpp"
#include "core/elementary.hpp"
#include "core/srgb.hpp"

namespace populace::audit {
namespace {

using scene::ColorRule;

constexpr double slack = 1e-6;

double to_srgb(double linear) {
  if (linear <= 0.0031308) return 12.92 * linear;
  return 1.055 * portable::exp(portable::log(linear) / 2.4) - 0.055;
}

/// McCamy, "Correlated color temperature as an explicit function of chromaticity coordinates",
/// 1992. It holds between the two ends, and beyond them only the side is checked.
bool has_temperature(const Vec3& color, const Distribution& kelvins) {
  constexpr double coolest = 10'000, warmest = 2'200;
  const Vec3 xyz =
      Mat3(0.4124, 0.2126, 0.0193, 0.3576, 0.7152, 0.1192, 0.1805, 0.0722, 0.9505) * color;
  const Vec2 chart = plan(xyz) / (xyz.x + xyz.y + xyz.z);
  const double n = (chart.x - 0.3320) / (0.1858 - chart.y);
  const double estimate = n < -1.2 ? 0 : ((449 * n + 3525) * n + 6823.3) * n + 5520.33;
  return std::abs(std::max({color.x, color.y, color.z}) - 1) < slack &&
         is_within(std::clamp(estimate, warmest, coolest),
                   {0.95 * std::clamp(kelvins.min, warmest, coolest),
                    1.05 * std::clamp(kelvins.max, warmest, coolest)},
                   0);
}

bool has_color(const ColorRule& rule, const std::array<double, 3>& linear) {
  if (rule.kind == ColorRule::Kind::temperature)
    return has_temperature(to_vec3(linear), rule.temperature);
  const Vec3 color(to_srgb(linear[0]), to_srgb(linear[1]), to_srgb(linear[2]));
  if (rule.kind == ColorRule::Kind::channels) return may_be(rule.channels, color);
  const auto is_near = [&](const Vec3& other) { return glm::length(other - color) < hair; };
  if (rule.kind == ColorRule::Kind::choice)
    return std::ranges::any_of(rule.colors, is_near, to_vec3);
  return is_near(nearest_on_segment(color, to_vec3(rule.colors[0]), to_vec3(rule.colors[1])));
}

bool has_direction(const scene::VaryingPoint& rule, const std::array<double, 3>& direction) {
  const Bounds draws = bounds_of_draws(rule);
  return std::abs(glm::length(to_vec3(direction)) - 1) < slack &&
         ray_meets(draws.grown(slack * glm::length(draws.center())), Vec3(0), to_vec3(direction),
                   infinity);
}

bool has_bearing(const scene::SunRule& rule, const Vec3& direction) {
  const double level = glm::length(plan(direction));
  const double past =
      portable::atan2_degrees(direction.x, direction.y) - rule.azimuth.min + angle_tolerance;
  return std::abs(glm::length(direction) - 1) < slack &&
         is_within(portable::atan2_degrees(direction.z, level), rule.elevation, angle_tolerance) &&
         (level < slack || past - 360 * std::floor(past / 360) <=
                               rule.azimuth.max - rule.azimuth.min + 2 * angle_tolerance);
}

bool has_sun(const scene::SunRule& rule, const Sun& sun) {
  return (rule.direction ? has_direction(*rule.direction, sun.direction)
                         : has_bearing(rule, to_vec3(sun.direction))) &&
         has_color(rule.color, sun.color) && is_within(sun.strength, rule.strength, slack) &&
         is_within(sun.angle, rule.angle, slack);
}

bool has_sky(const scene::SkyRule& rule, const Sky& sky) {
  return has_color(rule.color.value_or(rule.zenith), sky.zenith) &&
         has_color(rule.color.value_or(rule.horizon), sky.horizon) &&
         has_color(rule.color.value_or(rule.ground), sky.ground) &&
         is_within(sky.strength, rule.strength, slack);
}

/// `number` counts from 0.
bool has_place(const SceneIndex& index, const scene::LampRule& rule, std::uint64_t number,
               const Vec3& position) {
  if (const auto* point = std::get_if<scene::VaryingPoint>(&rule.place))
    return may_be(*point, position);
  if (const auto* zone = std::get_if<scene::ZonePoint>(&rule.place)) {
    return may_be(index, *zone, position) && !scenery_at(index, position, 0);
  }
  const auto& array = std::get<scene::LampArray>(rule.place);
  for (int axis = 0; axis < 3; ++axis) {
    const bool is_across = axis == 1 && !array.is_row;
    const double steps = array.count[is_across ? 1 : 0] - 1;
    const std::uint64_t step = is_across ? number / array.count[0] : number % array.count[0];
    const double share = steps > 0 ? static_cast<double>(step) / steps : 0.5;
    if (std::abs(std::lerp(array.from[axis], array.to[axis], share) - position[axis]) > hair)
      return false;
  }
  return true;
}

bool has_light(const scene::LampRule& rule, const Lamp& lamp) {
  return has_color(rule.color, lamp.color) && is_within(lamp.strength, rule.strength, slack) &&
         is_within(lamp.radius, rule.radius, slack) &&
         rule.cone.has_value() == lamp.cone.has_value() &&
         (!rule.cone || (is_within(*lamp.cone, *rule.cone, slack) &&
                         has_direction(rule.direction, lamp.direction)));
}

/// Walks the rules and the lamps together, since both are in one order. Returns what is wrong.
std::optional<std::string> check_lamps(const SceneIndex& index,
                                       const std::vector<scene::LampRule>& rules,
                                       const std::vector<Lamp>& lamps) {
  auto lamp = lamps.begin();
  for (const scene::LampRule& rule : rules) {
    const bool is_single = std::holds_alternative<scene::VaryingPoint>(rule.place);
    const bool may_lack = rule.chance < 1 || std::holds_alternative<scene::ZonePoint>(rule.place);
    for (std::uint64_t number = 0; number < to_count(rule.count.max); ++number) {
      const std::string name = is_single ? rule.name : fmt::format("{}#{}", rule.name, number + 1);
      if (lamp == lamps.end() || lamp->name != name) {
        if (may_lack) continue;
        return fmt::format("the lamp {} is missing", quote(name));
      }
      if (rule.chance == 0 || !has_place(index, rule, number, to_vec3(lamp->position)) ||
          !has_light(rule, *lamp)) {
        return fmt::format("the scene does not allow the lamp {} as it is", quote(name));
      }
      ++lamp;
    }
  }
  if (lamp == lamps.end()) return std::nullopt;
  return fmt::format("the scene has no lamp {} there", quote(lamp->name));
}

/// Colour and brightness are recorded as one product, so one brightness must suit all channels.
bool has_tint(const scene::TintRule& rule, const Tint& tint) {
  const ColorRule& color = rule.color;
  if (!rule.brightness.varies() && rule.brightness.min > 0) {
    return has_color(color, to_array(to_vec3(tint.factor) / rule.brightness.min));
  }
  Bounds range =
      color.kind == ColorRule::Kind::channels ? bounds_of_draws(color.channels) : Bounds();
  if (color.kind == ColorRule::Kind::temperature) range = {Vec3(0), Vec3(1)};
  for (const auto& other : color.colors) range.add(to_vec3(other));
  Distribution brightness{rule.brightness.min, rule.brightness.max};
  for (int channel = 0; channel < 3; ++channel) {
    const double factor = tint.factor[channel], least = linear_from_srgb(range.min[channel]);
    brightness.min =
        std::max(brightness.min, factor / (linear_from_srgb(range.max[channel]) + 1e-100));
    if (factor < 0) return false;
    if (least > 0) brightness.max = std::min(brightness.max, factor / least);
  }
  return brightness.min <= brightness.max + slack;
}

}  // namespace

void check_look(const SceneIndex& index, const ViewRecord& view, Report& report) {
  const scene::Imaging& imaging = *index.scene.description.imaging;
  if (view.look.has_value() != imaging.has_look) {
    return report.add("look", {},
                      imaging.has_look ? "the look is missing" : "the scene has no look");
  }
  if (!view.look) return;
  const scene::LookRules& rules = imaging.look;
  const Look& look = *view.look;
  const auto require = [&](bool holds, std::string_view what) {
    if (!holds) report.add("look", {}, fmt::format("the scene does not allow {}", what));
  };
  require(has_sun(rules.sun, look.sun), "this sun");
  require(has_sky(rules.sky, look.sky), "this sky");
  require(is_within(look.exposure, rules.exposure, slack), "this exposure");
  require(is_within(look.noise, rules.noise, slack), "this noise");
  require(std::ranges::equal(rules.tints, look.tints, has_tint), "these tints");
  if (auto fault = check_lamps(index, rules.lamps, look.lamps))
    report.add("look", {}, std::move(*fault));
}

}  // namespace populace::audit
