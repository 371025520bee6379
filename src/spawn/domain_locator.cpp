#include "spawn/domain_locator.hpp"

#include "spawn/spread.hpp"
#include "spawn/streams.hpp"

namespace populace::spawn {
namespace {

/// Points that one attempt may draw to find one that its spread accepts.
constexpr int most_draws = 4096;
/// Attempts in a row that find none, after which the domain counts as full.
constexpr int most_starved = 64;
constexpr int blue_noise_candidates = 12;
constexpr double level_tolerance = 0.25;

std::uint64_t lanes_of(const scene::SplineDomain& spline) {
  return std::max<std::uint64_t>(spline.lanes.size(), 1);
}

}  // namespace

Vec2 visit_path(const world::Population& population, double along, std::uint64_t lane,
                double offset, Site& site) {
  const auto& spline = std::get<scene::SplineDomain>(population.rules->domain);
  const auto [point, direction] = std::get<Path>(population.domain).at(along);
  site.along = along;
  site.direction = direction;
  if (!spline.lanes.empty()) {
    site.lane = static_cast<std::uint32_t>(lane);
    site.faces_back = spline.lanes[lane].reverse;
    offset += spline.lanes[lane].offset;
  }
  return plan(point) + Vec2(-direction.y, direction.x) * offset;
}

void DomainLocator::start(const Random& random) {
  const auto* grid = std::get_if<scene::GridDomain>(&work_.rules().domain);
  if (places()) places_.reset(*places(), grid == nullptr || grid->row_order);
  noise_ = random.branch(for_spread);
  starved_in_a_row_ = 0;
  taken_.clear();
  taken_grid_.clear();
}

double DomainLocator::area() const {
  const auto* walkable = std::get_if<world::WalkableArea>(&work_.population->domain);
  return walkable != nullptr ? walkable->area : work_.population->zone->area();
}

void DomainLocator::expect(std::uint64_t requests) {
  requests_ = requests;
  const double count =
      std::max(std::min(static_cast<double>(requests), work_.population->room), 1.0);
  work_.occupancy.expect(count);
  const Path* path = std::get_if<Path>(&work_.population->domain);
  usual_gap_ = path != nullptr ? path->length() / count : std::sqrt(area() / count);
}

Verdict DomainLocator::why_closed(std::uint64_t /*ordinal*/) const {
  return full_if((places() && places_.is_full()) || starved_in_a_row_ >= most_starved);
}

bool DomainLocator::has_own_places() const {
  const auto* spline = std::get_if<scene::SplineDomain>(&work_.rules().domain);
  return spline != nullptr && spline->sampling == scene::SplineDomain::Sampling::even;
}

Verdict DomainLocator::locate(const Attempt& attempt, Candidate& candidate) {
  Random random = attempt.random.branch(for_site);
  Proposal best;
  Verdict verdict = find_site(attempt.ordinal, random, best, candidate.site);
  if (work_.rules().spread.kind == scene::Spread::Kind::blue_noise) {
    // Mitchell, "Spectrally optimal sampling for distribution ray tracing", 1991. The emptiest
    // places are often blocked ones, so later attempts are less choosy.
    double most_room = verdict ? -1 : clearance_of(plan(candidate.site.contact));
    for (int count = 1 + static_cast<int>(attempt.number); count < blue_noise_candidates; ++count) {
      Proposal other;
      Site site;
      if (find_site(attempt.ordinal, random, other, site)) continue;
      const double room = clearance_of(plan(site.contact));
      if (room <= most_room) continue;
      most_room = room;
      best = other;
      candidate.site = site;
      verdict.reset();
    }
  }
  if (places()) places_.try_out(best.offer);
  if (verdict) return verdict;
  // Before the work of posing it, unless an exclusion, which needs the pose, may be the reason.
  if (candidate.thing->shape != nullptr && work_.population->excluded.empty()) {
    if (work_.occupancy.is_crowded(candidate.site.contact)) return Reason::spacing;
    candidate.is_spaced = true;
  }
  work_.orienter.orient(candidate, attempt.random);
  return {};
}

void DomainLocator::foresee(const Random& attempt) const {
  if (!std::holds_alternative<scene::SurfaceDomain>(work_.rules().domain)) return;
  Random random = attempt.branch(for_site);
  work_.occupancy.prefetch({work_.population->zone->draw(random), last_height_});
}

void DomainLocator::take(const Candidate& candidate) {
  last_height_ = candidate.site.contact.z;
  if (places()) places_.take();
  if (work_.rules().spread.kind != scene::Spread::Kind::blue_noise) return;
  taken_grid_.insert({{plan(candidate.site.contact), 0}, usual_gap_ * 0.75},
                     static_cast<std::uint32_t>(taken_.size()));
  taken_.push_back(plan(candidate.site.contact));
}

Verdict DomainLocator::find_site(std::uint64_t ordinal, Random& random, Proposal& proposal,
                                 Site& site) {
  const world::Population& population = *work_.population;
  const auto* walkable = std::get_if<world::WalkableArea>(&population.domain);
  const auto* navmesh = std::get_if<scene::NavmeshDomain>(&work_.rules().domain);
  if (navmesh != nullptr && navmesh->sampling == scene::NavmeshDomain::Sampling::area &&
      walkable->sampler.area() == 0) {
    return Reason::navmesh_projection;
  }
  ordinal_ = ordinal;
  for (int draws = 0; draws < most_draws; ++draws) {
    proposal = std::visit([&](const auto& domain) { return propose(domain, random, site); },
                          work_.rules().domain);
    // Points drawn from a larger area than the zone are no attempts.
    const Vec2 point = plan(proposal.point);
    if ((proposal.has_spread || navmesh != nullptr) && !population.zone->contains(point)) continue;
    const double density = proposal.has_spread ? 1 : density_at(population, noise_, point);
    if (density < 1 && random.unit() >= density) continue;
    starved_in_a_row_ = 0;
    return land(random, proposal, site);
  }
  ++starved_in_a_row_;
  return Reason::outside_zone;
}

DomainLocator::Proposal DomainLocator::propose(const scene::SurfaceDomain& /*surface*/,
                                               Random& random, Site& /*site*/) const {
  const std::optional<Vec2> from_bell = draw_from_narrow_bell(*work_.population, random);
  return {.point = {from_bell ? *from_bell : work_.population->zone->draw(random), 0},
          .has_spread = from_bell.has_value()};
}

DomainLocator::Proposal DomainLocator::propose(const scene::GridDomain& grid, Random& random,
                                               Site& /*site*/) const {
  const double x = random.uniform(-grid.jitter.x, grid.jitter.x);
  const double y = random.uniform(-grid.jitter.y, grid.jitter.y);
  const auto& lattice = std::get<Lattice>(work_.population->domain);
  const PlacePicker::Offer offer = places_.offer(random);
  const double level = grid.levels.empty() ? 0 : grid.levels[offer.place / lattice.size()];
  return {{lattice.point(offer.place % lattice.size(), {x, y}), level}, offer};
}

DomainLocator::Proposal DomainLocator::propose(const scene::SplineDomain& spline, Random& random,
                                               Site& site) const {
  using Sampling = scene::SplineDomain::Sampling;
  const double length = std::get<Path>(work_.population->domain).length();
  const std::uint64_t lanes = lanes_of(spline);
  Proposal proposal;
  double along = 0;
  std::uint64_t lane = 0;
  if (spline.sampling == Sampling::random) {
    along = random.uniform(0, length);
    if (lanes > 1) lane = random.below(lanes);
  } else if (spline.sampling == Sampling::step) {
    proposal.offer = places_.offer(random);
    const std::uint64_t steps = proposal.offer.place / lanes;
    along = std::min(length, static_cast<double>(steps) * spline.step);
    lane = proposal.offer.place % lanes;
  } else {
    lane = ordinal_ % lanes;
    const std::uint64_t in_lane = (requests_ - lane + lanes - 1) / lanes, before = ordinal_ / lanes;
    const std::uint64_t gaps = spline.closed ? in_lane : in_lane - 1;
    along = length * (gaps == 0 ? 0.5 : static_cast<double>(before) / static_cast<double>(gaps));
  }
  proposal.point = {visit_path(*work_.population, along, lane, spline.offset.draw(random), site),
                    0};
  return proposal;
}

DomainLocator::Proposal DomainLocator::propose(const scene::NavmeshDomain& navmesh, Random& random,
                                               Site& site) const {
  if (navmesh.sampling == scene::NavmeshDomain::Sampling::projection) {
    return propose(scene::SurfaceDomain(), random, site);
  }
  return {std::get<world::WalkableArea>(work_.population->domain).sampler.draw(random)};
}

Verdict DomainLocator::land(Random& random, const Proposal& proposal, Site& site) {
  const scene::Domain& domain = work_.rules().domain;
  const Vec2 point = plan(proposal.point);
  if (const auto* navmesh = std::get_if<scene::NavmeshDomain>(&domain)) {
    site.contact = proposal.point;
    std::optional<Vec3> estimate = proposal.point;
    if (navmesh->sampling == scene::NavmeshDomain::Sampling::projection) {
      estimate = std::get<world::WalkableArea>(work_.population->domain)
                     .projector.project(point, navmesh->reach);
    }
    return estimate ? work_.ground.land_on_navmesh(*estimate, site) : Reason::navmesh_projection;
  }
  if (const auto* grid = std::get_if<scene::GridDomain>(&domain); grid && !grid->levels.empty()) {
    const double level = proposal.point.z;
    return work_.ground.drop(point, level - level_tolerance, level + level_tolerance, site);
  }
  if (const auto* surface = std::get_if<scene::SurfaceDomain>(&domain);
      surface && surface->all_storeys) {
    return work_.ground.choose_storey(point, random, site);
  }
  return work_.ground.drop(point, site);
}

double DomainLocator::clearance_of(const Vec2& point) const {
  double least = 1.5 * usual_gap_;
  taken_grid_.any({{point, 0}, least / 2}, [&](std::uint32_t other) {
    least = std::min(least, glm::distance(taken_[other], point));
    return false;
  });
  return least;
}

}  // namespace populace::spawn
