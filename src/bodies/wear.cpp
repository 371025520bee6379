#include "bodies/wear.hpp"

#include "bodies/colors.hpp"
#include "core/random.hpp"

namespace populace::bodies {
namespace {

enum Name : std::uint8_t { yellow, orange, white, red, blue };

using Palette = std::array<std::uint32_t, wear_color_names.size()>;
constexpr std::array<Palette, wear_names.size()> palettes = {{
    {0xffcc0a, 0xff7011, 0xf5f5f0, 0xd4201c, 0x1459c4, 0x168a45, 0x8c9094, 0x222326},
    {0xdcff14, 0xff6410, 0xf0f0eb, 0xeb2226, 0x1a5fd6, 0x28b446, 0x8c9094, 0x222326},
}};

}  // namespace

std::array<double, 3> wear_color(WearKind kind, std::size_t name) {
  return to_array(from_hex(palettes.at(static_cast<std::size_t>(kind)).at(name)));
}

std::vector<std::array<double, 3>> colors_of(const WearRule& rule) {
  if (!rule.colors.empty()) return rule.colors;
  const std::vector<Name> names =
      rule.kind == WearKind::hard_hat
          ? std::vector{white, white, white, yellow, yellow, yellow, orange, blue, blue, red}
          : std::vector{yellow, yellow, yellow, orange, orange};
  std::vector<std::array<double, 3>> colors;
  colors.reserve(names.size());
  for (const Name name : names) colors.push_back(wear_color(rule.kind, name));
  return colors;
}

std::vector<WornItem> draw_wear(std::span<const WearRule> rules, std::uint64_t seed) {
  std::vector<WornItem> items;
  for (const WearRule& rule : rules) {
    const Random random = Random(seed).branch("wear").branch(name_of(rule.kind));
    if (random.branch("presence").unit() >= rule.chance) continue;
    const auto colors = colors_of(rule);
    items.push_back({rule.kind, colors[random.branch("color").below(colors.size())]});
  }
  return items;
}

}  // namespace populace::bodies
