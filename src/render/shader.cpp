#include "render/shader.hpp"

namespace populace::render {
namespace {

/// glTF's metallic-roughness model for eight surfaces, each seen from one direction.
class Reflector {
 public:
  Reflector() = default;
  Reflector(const Packet& view, const Surfaces& surfaces, int first)
      : normal_(surfaces.bumped.eight(first)),
        to_eye_(unit(view.direction_eight(first)) * wide(-1)),
        facing_eye_(clamp(dot(normal_, to_eye_), 0.01F, 1)) {
    const WideTriple base = surfaces.base.eight(first);
    const auto metallic = load<Wide>(&surfaces.metallic[first]);
    roughness_ = load<Wide>(&surfaces.roughness[first]);
    slope_ = max(roughness_ * roughness_, wide(0.01F));
    head_on_ = base * metallic + 0.04F * (1 - metallic);

    // How much of an even light the gloss returns: Karis, "Physically Based Shading on Mobile",
    // 2014. What rough metal would lose between its facets is given back.
    const Wide smooth = 1 - roughness_;
    const Wide away = (1 - facing_eye_) * (1 - facing_eye_);
    const Wide grazing =
        min(smooth * smooth, away * away * away) * smooth + 0.0425F - 0.0275F * roughness_;
    const Wide scale = 1.04F - 1.04F * grazing - 0.572F * roughness_;
    const Wide bias = max(1.04F * grazing + 0.022F * roughness_ - 0.04F, wide(0));
    regained_ = head_on_ * (1 / (scale + bias) - 1) + wide(1);
    gloss_ = (head_on_ * scale + bias) * regained_;
    matt_ = base * ((1 - metallic) * (1 - 0.04F * scale - bias));
  }

  [[nodiscard]] Wide facing(const WideTriple& direction) const { return dot(normal_, direction); }

  /// What goes to the eye from a light of strength 1.
  [[nodiscard]] WideTriple from_light(const WideTriple& to_light) const {
    const Wide facing_light = max(facing(to_light), wide(0));
    // Of the angle between the eye and the facets that mirror the light into it.
    const Wide squared_cosine = max(0.5F + 0.5F * dot(to_light, to_eye_), wide(1e-6F));
    const Wide both = facing_light + facing_eye_;
    const Wide squared_slope = slope_ * slope_;
    const Wide tilt = min(both * both / (4 * squared_cosine), wide(1)) * (squared_slope - 1) + 1;
    // GGX, with Hammon's fit of Smith's masking and Schlick's of Fresnel's law.
    const Wide masking = 2 * facing_light * facing_eye_ * (1 - slope_) + both * slope_;
    const Wide highlight = 0.5F * squared_slope / (tilt * tilt * masking);
    const Wide away = 1 - sqrt(squared_cosine);
    const Wide grazing = away * away * away * away * away;
    return (matt_ + (head_on_ * (1 - grazing) + grazing) * regained_ * highlight) * facing_light;
  }

  /// What goes to the eye from all around; the arguments are as in LightGrid::Value.
  [[nodiscard]] WideTriple from_around(const SkyLight& sky, const Gathered& ambient,
                                       const WideTriple& mirrored) const {
    const WideTriple on_matt = sky.on_matt(normal_.z);
    const WideTriple in_mirror = sky.seen(clamp(2 * facing_eye_ * normal_.z - to_eye_.z, -1, 1));
    const WideTriple on_gloss = in_mirror + (on_matt - in_mirror) * min(1.6F * roughness_, wide(1));
    return matt_ * (ambient.three + on_matt * ambient.fourth) +
           gloss_ * (mirrored + on_gloss * ambient.fourth);
  }

 private:
  WideTriple normal_, to_eye_;
  Wide facing_eye_, roughness_, slope_;
  WideTriple head_on_, regained_, gloss_, matt_;
};

/// Leaves light up to 0.8 as it is, and eases all that is brighter toward white, keeping its hue.
/// It is the upper part of Khronos's PBR Neutral curve.
WideTriple roll_off(const WideTriple& light) {
  constexpr float knee = 0.8;
  const Wide peak = max(max(max(light.x, light.y), light.z), wide(knee));
  if (bits_of(peak > knee) == 0) return light;
  const Wide eased = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
  const Wide kept = 1 / (0.15F * (peak - eased) + 1);
  return light * (kept * eased / peak) + eased * (1 - kept);
}

}  // namespace

Shader::Shader(const Tracer& tracer, const Lens& lens, const Lighting& lighting,
               const LightGrid& grid)
    : tracer_(tracer),
      lighting_(lighting),
      grid_(grid),
      pixel_width_(std::sqrt(dot(lens.right, lens.right))),
      gain_(std::exp2(tracer.arrangement.look.exposure)) {}

POPULACE_HOT Shaded Shader::shade(const ImagePoints& points, const Packet& view,
                                  const Surfaces& surfaces) const {
  constexpr int groups = packet_size / wide_count;
  std::array<Reflector, groups> reflectors;
  std::array<WideTriple, groups> totals;
  std::array<WideIntegers, groups> patches;
  const std::span lights(lighting_.lights);
  const RTCHit16& hit = view.query.hit;
  for (int group = 0; group < groups; ++group) {
    const int first = wide_count * group;
    const Reflector& reflector = reflectors[group] = Reflector(view, surfaces, first);
    LightGrid::Value around;
    WideTriple soft{};
    if (!grid_.nodes.empty()) {
      const WideTriple position = surfaces.position.eight(first);
      const Wide depth = select(view.hits(first), load<Wide>(view.query.ray.tfar + first), wide(1));
      around = grid_.at(load<Wide>(&points.x[first]), load<Wide>(&points.y[first]), position,
                        surfaces.normal.eight(first), depth * wide(pixel_width_));
      // Heitz, Hill and McGuire, "Combining Analytic Direct Illumination and Stochastic Shadows".
      for (const Light& light : lights.subspan(lighting_.sharp_count)) {
        const Arrival arrival = light.arrival(position);
        soft = soft + reflector.from_light(arrival.direction) * wide(light.color) * arrival.share;
      }
      soft = soft * around.unshaded;
    }
    totals[group] = surfaces.emission.eight(first) + soft +
                    reflector.from_around(lighting_.sky, around.ambient, around.mirrored);
    using Numbers = std::uint32_t __attribute__((vector_size(sizeof(Wide))));
    const auto of = [&](const unsigned* numbers) { return load<Numbers>(numbers + first); };
    patches[group] = std::bit_cast<WideIntegers>(
        (of(hit.primID) + of(hit.instID[0]) * 1000003 + of(hit.geomID) * 7919) << 6U);
  }

  for (const Light& light : lights.first(lighting_.sharp_count)) {
    std::array<Arrival, groups> arrivals;
    std::array<WideTriple, groups> lit;
    for (int group = 0; group < groups; ++group) {
      const Arrival& arrival = arrivals[group] =
          light.arrival(surfaces.position.eight(wide_count * group));
      lit[group] =
          reflectors[group].from_light(arrival.direction) * wide(light.color) * arrival.share;
    }
    if (lighting_.casts_shadows) {
      Packet shadows;
      unsigned facing_lanes = 0;
      for (int group = 0; group < groups; ++group) {
        const Arrival& arrival = arrivals[group];
        const WideIntegers faces = reflectors[group].facing(arrival.direction) * arrival.share > 0;
        shadows.aim_eight(wide_count * group, surfaces.position.eight(wide_count * group),
                          arrival.direction, arrival.reach, faces);
        facing_lanes |= bits_of(faces);
      }
      if (facing_lanes != 0) tracer_.occlude(shadows, Rays::coherent);
      for (int group = 0; group < groups; ++group) {
        const Wide clear = shadows.clear_eight(wide_count * group);
        lit[group] = lit[group] * clear;
        patches[group] ^= (clear == 0) & wide_integers(2 << ((&light - lights.data()) % 5));
      }
    }
    for (int group = 0; group < groups; ++group) totals[group] = totals[group] + lit[group];
  }

  Shaded shaded;
  for (int group = 0; group < groups; ++group) {
    const int first = wide_count * group;
    const WideIntegers missed = ~view.hits(first);
    WideTriple light = totals[group];
    if (bits_of(missed) != 0) {
      light = select(missed, lighting_.sky.seen(unit(view.direction_eight(first)).z), light);
    }
    store(&shaded.patch[first], patches[group] | missed);
    shaded.color.set(first, roll_off(light * wide(gain_)));
  }
  return shaded;
}

}  // namespace populace::render
