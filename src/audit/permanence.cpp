#include <fmt/core.h>

#include "audit/checks.hpp"
#include "core/hash.hpp"

namespace populace::audit {

std::string digest_permanent(const SceneIndex& index, const Manifest& manifest) {
  constexpr std::size_t longest_kept = 1 << 16;
  std::string text;
  for (const Manifest::Placed& record : manifest.placements) {
    const Rules* rules = index.rules_of(record.population);
    if (rules == nullptr || !rules->population.permanent) continue;
    const auto add = [&](const auto&... values) {
      // Not fmt::format_to, which Clang cannot link to a libfmt that GCC has built.
      ((text += fmt::format("{}\n", values)), ...);
    };
    const auto& [x, y, z, w] = record.rotation;
    add(record.id, rules->number, record.index, record.entry(), record.asset, record.scale);
    add(record.position.x, record.position.y, record.position.z, x, y, z, w);
    if (record.person) add(record.person->seed, record.person->pose, record.person->stature);
    if (text.size() > longest_kept) text = sha256(text);
  }
  return sha256(text);
}

}  // namespace populace::audit
