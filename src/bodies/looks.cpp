#include "bodies/looks.hpp"

#include <span>

#include "bodies/colors.hpp"

namespace populace::bodies {
namespace {

using Palette = std::span<const std::uint32_t>;

// Cloth has no beige, tan or brown. The first of each palette is unlike any skin.
constexpr std::array<std::uint32_t, 20> top_colors = {
    0x2f6fb5, 0xeef0f2, 0xc42b36, 0x2e7d55, 0xf0c020, 0x22345e, 0x8fbbe3,
    0x1b8a8f, 0x7a2346, 0x8a9099, 0x25272d, 0xf06a14, 0x6b4c9f, 0x587040,
    0xd9568f, 0x9ed3bd, 0xdfe6f0, 0x47617f, 0x7fae3c, 0xb4a6dd};
constexpr std::array<std::uint32_t, 10> trouser_colors = {0x36527d, 0x1f2b4a, 0x5d7fa8, 0x1d1f25,
                                                          0x3d424b, 0x7b828c, 0x3f5540, 0x2a4163,
                                                          0xb9c0c9, 0x24474f};
constexpr std::array<std::uint32_t, 7> shoe_colors = {0x1c1c1f, 0x2b2724, 0x4d3020, 0x74492a,
                                                      0xe6e6e3, 0x555a63, 0x26365a};
constexpr std::array<std::uint32_t, 3> sole_colors = {0x19191a, 0x38332e, 0xe9e7e0};
constexpr std::array<std::uint32_t, 3> dark_hair = {0x171413, 0x221a16, 0x30221a};
constexpr std::array<std::uint32_t, 6> fair_hair = {0x45301f, 0x5c3e26, 0x7a5631,
                                                    0xb08c4f, 0xcdb070, 0x8f4420};

Vec3 pick(Palette palette, Random& random) {
  return from_hex(palette[random.below(palette.size())]);
}

bool chance(double probability, Random& random) { return random.unit() < probability; }

/// By lightness and two opposed pairs of hues. Hue counts for more, since shade changes lightness.
bool clearly_unlike(const Vec3& a, const Vec3& b) {
  const Vec3 step = a - b;
  const Vec3 opposed(0.7 * glm::dot(step, Vec3(0.3, 0.59, 0.11)), 1.1 * (step.x - step.y),
                     (step.x + step.y) / 2 - step.z);
  return glm::length(opposed) > 0.22;
}

Vec3 draw_cloth(Palette palette, const Vec3& skin, Random random) {
  for (int attempt = 0; attempt < 16; ++attempt) {
    const double shade = random.uniform(0.88, 1.03);
    const Vec3 color = pick(palette, random) * shade;
    if (clearly_unlike(color, skin)) return color;
  }
  return from_hex(palette.front());
}

Vec3 draw_skin(const RaceWeights& race, Random random) {
  const double depth = random.unit();
  const auto tone = [&](std::uint32_t light, std::uint32_t dark) {
    return glm::mix(from_hex(light), from_hex(dark), depth);
  };
  const Vec3 sum = race.asian * tone(0xe9c5a0, 0xb98a5e) +
                   race.caucasian * tone(0xedc3a9, 0xcf9c7c) +
                   race.african * tone(0x96613f, 0x4f3122);
  const double total = race.asian + race.caucasian + race.african;
  return total > 0 ? sum / total : tone(0xd0a688, 0x9c7356);
}

Vec3 draw_hair(const RaceWeights& race, double years, Random random) {
  const bool fair = chance(0.8 * square(race.caucasian), random);
  const Vec3 young = fair ? pick(fair_hair, random) : pick(dark_hair, random);
  const double onset = random.uniform(35, 55);
  // The hue goes first, or red hair would pass through pink.
  const Vec3 faded = glm::mix(young, Vec3(young.y), ramp(years, onset, onset + 18));
  return glm::mix(faded, from_hex(0xcfcfd0), ramp(years, onset, onset + 38));
}

Haircut draw_haircut(const Phenotype& phenotype, double years, Random random) {
  if (years < 2.5) return Haircut::cropped;
  const bool long_hair = chance(glm::mix(0.92, 0.03, ramp(phenotype.gender, 0.2, 0.8)), random);
  if (chance(0.35 * square(phenotype.race.african), random)) return Haircut::curly;
  if (long_hair) {
    constexpr std::array cuts = {Haircut::bob, Haircut::flowing, Haircut::ponytail, Haircut::bun};
    return cuts[random.below(cuts.size())];
  }
  if (phenotype.gender > 0.5 && chance(0.6 * ramp(years, 30, 80), random)) return Haircut::balding;
  return chance(0.4, random) ? Haircut::cropped : Haircut::parted;
}

void draw_cut(Looks& looks, const Physique& body, Random random) {
  constexpr std::array sleeves = {0.5, 0.6, 0.6, 1.4, 1.95, 1.95, 1.95};
  looks.sleeves = sleeves[random.below(sleeves.size())];
  looks.legs = chance(body.years < 14 ? 0.35 : 0.14, random) ? 0.84 : 1.98;
  looks.tucked = chance(0.35, random) && body.years > 14;
  looks.parting = chance(0.5, random) ? 1 : -1;
  looks.beard = chance(0.22, random) && body.sex > 0.4;
}

}  // namespace

Looks draw_looks(const Phenotype& phenotype, const Physique& body, Random random) {
  Looks looks;
  const Vec3 skin = draw_skin(phenotype.race, random.branch("skin"));
  looks.color(Stuff::skin) = skin;
  looks.color(Stuff::lips) = skin * Vec3(0.84, 0.6, 0.64);
  looks.color(Stuff::eyes) = from_hex(0x1a1412);
  looks.color(Stuff::hair) = draw_hair(phenotype.race, body.years, random.branch("hair"));
  looks.color(Stuff::top) = draw_cloth(top_colors, skin, random.branch("top"));
  looks.color(Stuff::trousers) = draw_cloth(trouser_colors, skin, random.branch("trousers"));
  looks.color(Stuff::shoes) = pick(shoe_colors, random);
  looks.color(Stuff::soles) = pick(sole_colors, random);
  looks.haircut = draw_haircut(phenotype, body.years, random.branch("haircut"));
  draw_cut(looks, body, random.branch("cut"));
  return looks;
}

}  // namespace populace::bodies
