#include "spawn/spawner.hpp"

#include <utility>

#include <fmt/core.h>

#include "core/large_pages.hpp"
#include "spawn/streams.hpp"
#include "spawn/view.hpp"

namespace populace::spawn {
namespace {

/// Clusters in a row that place nothing, after which the rest are not tried.
constexpr std::uint64_t hopeless_clusters = 256;

const scene::Member* member_of(const world::Population& population, const Placement& placement) {
  if (!placement.group) return nullptr;
  return &population.pool->entries[placement.asset].group->source->members[placement.group->member];
}

}  // namespace

void Spawner::arrange(std::uint64_t seed, std::uint64_t frame, Arrangement& result) {
  start_frame(seed, frame, result);
  reserve_placements();
  const std::span order = work_.world.order();
  const auto changing = std::ranges::find_if(
      order, [&](std::size_t index) { return !work_.world.populations()[index].rules->permanent; });
  if (changing != order.begin()) place_permanent({order.begin(), changing});
  for (const std::size_t index : std::span(changing, order.end())) populate(index);
  draw_view(work_.world, result);
}

void Spawner::place_permanent(std::span<const std::size_t> populations) {
  Arrangement& frame = *work_.ledger.frame;
  if (beginning_ && beginning_->frame.seed == frame.seed && !is_observed_) {
    const std::uint64_t number = frame.frame;
    frame = beginning_->frame;
    frame.frame = number;
    work_.ledger = beginning_->ledger;
    work_.ledger.frame = &frame;
    work_.occupancy.lasting() = beginning_->occupancy;
    spans_ = beginning_->spans;
    return;
  }
  for (const std::size_t index : populations) populate(index);
  if (std::exchange(last_seed_, frame.seed) == frame.seed && !is_observed_) {
    beginning_ = {frame, work_.ledger, work_.occupancy.lasting(), spans_};
  }
}

void Spawner::check_spots(std::uint64_t seed) {
  Arrangement result;
  start_frame(seed, 0, result);
  for (const std::size_t index : work_.world.order()) {
    const std::vector<scene::Spot>& spots = work_.world.populations()[index].rules->spots;
    if (spots.empty()) continue;
    populate(static_cast<std::uint32_t>(index));
    if (result.refusals.empty()) continue;
    const Refusal& refusal = result.refusals.front();
    const scene::Spot& spot = spots[refusal.index];
    spot.origin.fail(
        fmt::format("the item at [{}, {}] breaks a rule ({}); move it, or relax the rule",
                    spot.point.x, spot.point.y, reason_names[static_cast<int>(refusal.reason)]));
  }
}

void Spawner::start_frame(std::uint64_t seed, std::uint64_t frame, Arrangement& result) {
  result.seed = seed;
  result.frame = frame;
  result.populations.assign(work_.world.populations().size(), {});
  result.refusals.clear();
  result.clusters.clear();
  work_.ledger.frame = &result;
  work_.ledger.shrink_to(0);
  work_.occupancy.start_frame(work_.world.class_lists());
  spans_.assign(result.populations.size(), {});
}

// Plain counts are known now, so a frame that is too large for them fails before any work.
void Spawner::reserve_placements() {
  double expected = 0;
  for (const world::Population& population : work_.world.populations()) {
    const scene::Population& rules = *population.rules;
    if (rules.counting != scene::Counting::number || rules.anchors || rules.clusters ||
        rules.unique)
      continue;
    Random random = stream_of(population).branch(for_count);
    expected += std::min(static_cast<double>(rules.count.draw_count(random)), population.room);
    if (expected > world::most_placements) requests_.fail_above_limit(population);
  }
  reserve_in_large_pages(work_.ledger.frame->placements, static_cast<std::size_t>(expected));
}

Random Spawner::stream_of(const world::Population& population) const {
  const Arrangement& frame = *work_.ledger.frame;
  const scene::Population& rules = *population.rules;
  return Random(frame.seed).branch(rules.permanent ? every_frame : frame.frame).branch(rules.name);
}

void Spawner::populate(std::uint32_t index) {
  const world::Population& population = work_.world.populations()[index];
  const Parent whole{
      .population = index, .random = stream_of(population), .is_whole_population = true};
  work_.start(population, whole.random);
  cluster_.start_population();
  spans_[index].first = work_.ledger.size();
  if (population.rules->anchors) {
    populate_anchors(whole);
  } else if (population.rules->clusters) {
    populate_clusters(whole, start_domain(whole.random));
  } else {
    requests_.draw_alike(whole);
    requests_.serve(whole, start_domain(whole.random));
  }
  spans_[index].second = work_.ledger.size();
}

Locator& Spawner::start_domain(const Random& random) {
  if (!work_.rules().spots.empty()) return spots_;
  const auto* spline = std::get_if<scene::SplineDomain>(&work_.rules().domain);
  if (spline != nullptr && spline->sampling == scene::SplineDomain::Sampling::queue) {
    queue_.start(random);
    return queue_;
  }
  domain_.start(random);
  return domain_;
}

void Spawner::populate_anchors(const Parent& whole) {
  const scene::Anchors& anchors = *work_.rules().anchors;
  const Random streams = whole.random.branch(for_anchors);
  const std::vector<world::Fixture>& fixtures = work_.population->fixtures;
  for (std::uint32_t index = 0; index < fixtures.size(); ++index) {
    populate_anchor(whole, Anchor::of_fixture(*work_.population, index),
                    streams.branch(fixtures[index].source->name));
  }
  for (const std::size_t source : anchors.populations) {
    const world::Population& population = work_.world.populations()[source];
    const Random of_population = streams.branch(population.rules->name);
    for (std::uint32_t index = spans_[source].first; index < spans_[source].second; ++index) {
      const scene::Member* member = member_of(population, work_.ledger[index]);
      const bool has_own_class = member != nullptr && !member->class_name.empty();
      if (anchors.class_name &&
          *anchors.class_name !=
              (has_own_class ? member->class_name : population.rules->class_name)) {
        continue;
      }
      Random random = of_population.branch(work_.ledger.lineages[index]);
      if (member != nullptr) random = random.branch(member->name);
      populate_anchor(whole, Anchor::of_placement(work_.world, work_.ledger, index), random);
    }
  }
}

void Spawner::populate_anchor(const Parent& whole, const Anchor& anchor, const Random& random) {
  const Parent parent{whole.population, random, anchor.link};
  if (work_.rules().clusters) {
    beside_.start(anchor);
    return populate_clusters(parent, beside_);
  }
  const Thing* alike = requests_.draw_alike(parent);
  const scene::Relation& relation = *work_.rules().relation;
  if (std::holds_alternative<scene::TopDomain>(relation)) {
    top_.start(anchor);
    requests_.serve(parent, top_);
  } else if (std::holds_alternative<scene::RowsDomain>(relation)) {
    rows_.start(anchor, random, alike);
    requests_.serve(parent, rows_);
  } else if (std::holds_alternative<scene::SocketDomain>(relation)) {
    sockets_.start(anchor);
    requests_.serve(parent, sockets_);
  } else {
    beside_.start(anchor);
    requests_.serve(parent, beside_);
  }
}

void Spawner::populate_clusters(const Parent& parent, Locator& centers) {
  const Random streams = parent.random.branch(for_clusters);
  Random count_stream = streams.branch("count");
  const std::uint64_t count = work_.rules().clusters->count.draw_count(count_stream);
  if (work_.ledger.frame->clusters.size() + count > world::most_placements) {
    requests_.fail_above_limit(*work_.population);
  }
  centers.expect(count);

  std::uint64_t empty_in_a_row = 0;
  for (std::uint64_t ordinal = 0; ordinal < count; ++ordinal) {
    const auto next = static_cast<std::uint32_t>(work_.ledger.frame->clusters.size());
    const Parent cluster{parent.population, streams.branch(ordinal), parent.anchor, next};
    if (empty_in_a_row >= hopeless_clusters) {
      requests_.give_up(cluster, cluster_, Reason::domain_full);
      continue;
    }
    const PopulationTally& tally = work_.ledger.frame->populations[parent.population];
    const std::uint64_t refused_before = tally.refused;
    cluster_.start(centers, ordinal, cluster.random, {parent.population, {}, 0, parent.anchor});
    requests_.draw_alike(cluster);
    if (requests_.serve(cluster, cluster_) > 0) {
      empty_in_a_row = 0;
    } else if (tally.refused > refused_before || work_.rules().counting == scene::Counting::fill) {
      ++empty_in_a_row;
    }
  }
}

}  // namespace populace::spawn
