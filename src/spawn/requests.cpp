#include "spawn/requests.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "spawn/streams.hpp"

namespace populace::spawn {
namespace {

/// Refusals in a row, and their attempts, after which a domain counts as full.
constexpr std::uint64_t hopeless_requests = 256;
constexpr std::uint64_t hopeless_attempts = 25'600;
/// The same for filling one anchor or cluster, of which there may be very many.
constexpr std::uint64_t hopeless_at_parent = 16;
constexpr std::uint64_t most_requests_with_own_places = 100'000;
/// An attempt's stream depends on no other, so its memory can be fetched this many attempts early.
constexpr std::uint32_t foresight = 3;

std::optional<Vec2> point_of(const Site& site) {
  return std::isfinite(site.contact.x) ? std::optional(plan(site.contact)) : std::nullopt;
}

}  // namespace

const Thing* Requests::draw_alike(const Parent& parent) {
  alike_.reset();
  if (work_.rules().alike) alike_ = work_.casting.draw_role(parent.random);
  if (!alike_) return nullptr;
  work_.casting.cast(*work_.population->pool, *alike_, parent.random, parent.random, thing_);
  return &thing_;
}

std::uint64_t Requests::serve(const Parent& parent, Locator& locator) {
  const std::optional<std::uint64_t> count = draw_count(parent, locator);
  const auto own_places = locator.has_own_places() ? locator.places() : std::nullopt;
  const std::uint64_t most = count.value_or(own_places.value_or(UINT64_MAX));
  check_room(parent, locator, count);
  locator.expect(most);
  const bool tries_all = locator.has_own_places() && most <= most_requests_with_own_places;
  const std::uint32_t attempts = work_.rules().attempts;
  std::uint64_t patience =
      std::max(hopeless_requests, (hopeless_attempts + attempts - 1) / attempts);
  if (!count && !parent.is_whole_population) patience = hopeless_at_parent;

  PopulationTally& tally = work_.ledger.frame->populations[parent.population];
  const std::uint64_t placed_before = tally.placed;
  const Random requests = parent.random.branch(for_requests);
  std::uint64_t refused_in_a_row = 0;
  for (std::uint64_t ordinal = 0; ordinal < most; ++ordinal) {
    const Random random = requests.branch(ordinal);
    Verdict closed = locator.why_closed(ordinal);
    if (!closed)
      closed =
          full_if((refused_in_a_row >= patience && !tries_all) || !cast(parent, ordinal, random));
    if (closed) {
      if (count)
        refuse(parent, {.asset = std::nullopt, .reason = *closed, .count = most - ordinal});
      break;
    }
    if (work_.occupancy.is_far_in_memory()) {
      const Random next = requests.branch(ordinal + 1).branch(for_attempts);
      for (std::uint32_t number = 0; number < foresight; ++number) {
        locator.foresee(next.branch(number));
      }
    }
    const Verdict refusal = fulfil(parent, ordinal, random, locator);
    refused_in_a_row = refusal ? refused_in_a_row + 1 : 0;
    if (!refusal) {
      ++tally.requested;
      ++tally.placed;
    } else if (count) {
      refuse(parent, {.asset = thing_.asset, .reason = *refusal, .attempts = attempts});
    }
  }
  return tally.placed - placed_before;
}

void Requests::give_up(const Parent& parent, const Locator& locator, Reason reason) {
  if (const std::uint64_t count = draw_count(parent, locator).value_or(0)) {
    refuse(parent, {.asset = std::nullopt, .reason = reason, .count = count});
  }
}

void Requests::fail_above_limit(const world::Population& population) const {
  throw RunError(population.rules->count_origin.describe(
      fmt::format("frame {} would hold more than the limit of {} placements; lower the count, or "
                  "split the place into several scenes",
                  work_.ledger.frame->frame, with_commas(world::most_placements))));
}

std::optional<std::uint64_t> Requests::draw_count(const Parent& parent,
                                                  const Locator& locator) const {
  const scene::Population& rules = work_.rules();
  Random random = parent.random.branch(for_count);
  switch (rules.counting) {
    case scene::Counting::density:
      return to_count(rules.count.draw(random) * locator.area());
    case scene::Counting::share:
      return to_count(std::min(rules.count.draw(random), 1.0) *
                      static_cast<double>(locator.places().value_or(0)));
    case scene::Counting::fill:
      return std::nullopt;
    default:
      return rules.count.draw_count(random);
  }
}

void Requests::check_room(const Parent& parent, const Locator& locator,
                          std::optional<std::uint64_t> count) const {
  const world::Population& population = *work_.population;
  double room = population.room;
  if (!parent.is_whole_population) {
    room = locator.places()            ? static_cast<double>(*locator.places())
           : population.least_area > 0 ? locator.area() / population.least_area
                                       : infinity;
  }
  // Placing at random fills about half of the room at best.
  const double expected = count ? std::min(static_cast<double>(*count), room) : room / 2;
  if (work_.ledger.size() + expected > world::most_placements && !work_.rules().unique) {
    fail_above_limit(population);
  }
}

bool Requests::cast(const Parent& parent, std::uint64_t ordinal, const Random& random) {
  const scene::Population& rules = work_.rules();
  std::optional<Role> role = alike_;
  if (!rules.spots.empty() && rules.spots[ordinal].asset) {
    role = Role{static_cast<std::uint32_t>(*rules.spots[ordinal].asset), std::nullopt};
  } else if (!rules.alike) {
    role = work_.casting.draw_role(random);
  }
  if (!role) return false;
  work_.casting.cast(*work_.population->pool, *role, rules.alike ? parent.random : random, random,
                     thing_);
  if (thing_.entry->group != nullptr) groups_.cast(*thing_.entry->group, random);
  return true;
}

Verdict Requests::fulfil(const Parent& parent, std::uint64_t ordinal, const Random& random,
                         Locator& locator) {
  PopulationTally& tally = work_.ledger.frame->populations[parent.population];
  Placement& record = record_;
  record.population = parent.population;
  record.asset = thing_.asset;
  record.index = tally.requested;
  record.anchor = parent.anchor;
  record.cluster = parent.cluster;

  std::array<std::uint32_t, reason_names.size()> rejections{};
  const Random attempts = random.branch(for_attempts);
  const bool is_group = thing_.entry->group != nullptr;
  Candidate& candidate = candidate_;
  candidate.thing = &thing_;
  candidate.class_rules = work_.population->class_rules;
  for (std::uint32_t number = 0; number < work_.rules().attempts; ++number) {
    const Attempt attempt{ordinal, number, attempts.branch(number)};
    if (number > 0 && work_.occupancy.is_far_in_memory()) {
      locator.foresee(attempts.branch(number + foresight - 1));
    }
    candidate.start_attempt();
    Verdict verdict = locator.locate(attempt, candidate);
    if (!verdict) {
      verdict =
          is_group ? groups_.place(candidate, record, attempt.random) : work_.judge(candidate);
    }
    if (verdict) {
      ++rejections[static_cast<std::size_t>(*verdict)];
      ++tally.rejections[static_cast<std::size_t>(*verdict)];
      if (observer_) observer_({parent.population, *verdict, point_of(candidate.site)});
      continue;
    }
    if (!is_group) {
      work_.ledger.add(record, candidate);
      work_.occupancy.hold(candidate);
    }
    if (work_.ledger.size() > world::most_placements) fail_above_limit(*work_.population);
    work_.ledger.lineages.resize(work_.ledger.size(), Random(random).bits());
    work_.occupancy.commit();
    locator.take(candidate);
    return {};
  }
  return static_cast<Reason>(std::ranges::max_element(rejections) - rejections.begin());
}

void Requests::refuse(const Parent& parent, Refusal refusal) {
  Arrangement& frame = *work_.ledger.frame;
  PopulationTally& tally = frame.populations[parent.population];
  if (frame.refusals.size() >= world::most_placements || refusal.count > ~tally.requested) {
    throw RunError(work_.rules().count_origin.describe(
        fmt::format("frame {} refuses more than it can record ({} entries); lower the count",
                    frame.frame, with_commas(world::most_placements))));
  }
  refusal.population = parent.population;
  refusal.index = tally.requested;
  refusal.anchor = parent.anchor;
  // A stack whose first member is refused never becomes a cluster.
  if (parent.cluster && *parent.cluster < frame.clusters.size()) refusal.cluster = parent.cluster;
  tally.requested += refusal.count;
  tally.refused += refusal.count;
  // The clusters that are given up make one record.
  Refusal* last = frame.refusals.empty() ? nullptr : &frame.refusals.back();
  if (last != nullptr && !last->asset && !refusal.asset && !last->cluster && !refusal.cluster &&
      std::tie(last->population, last->reason, last->anchor) ==
          std::tie(refusal.population, refusal.reason, refusal.anchor) &&
      last->index + last->count == refusal.index) {
    last->count += refusal.count;
  } else {
    frame.refusals.push_back(refusal);
  }
}

}  // namespace populace::spawn
