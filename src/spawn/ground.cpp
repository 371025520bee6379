#include "spawn/ground.hpp"

#include <tuple>

namespace populace::spawn {
namespace {

/// A kerb is lower than this, and a table higher.
constexpr double same_storey = 0.5;
constexpr double just_above = 0.002;

constexpr double same_level = 2e-6;

/// Surfaces in one micrometre coincide.
double level_of(const Landing& landing) { return std::floor(landing.point.z * 1e6 + 0.5); }

}  // namespace

Verdict Ground::drop(const Vec2& point, double bottom, double top, Site& site) const {
  site.contact = {point, top};
  if (!population_->zone->contains(point)) return Reason::outside_zone;
  if (const Face* floor = population_->open_floor->under(point)) {
    const double height =
        floor->is_level() ? floor->corners[0].z : Scenery::height_at(floor->corners, point);
    if (height >= bottom && height <= top && top <= population_->zone->region().top) {
      return accept(Landing{{point, height}, floor}, site);
    }
  }
  return accept(find(point, bottom, top, 1), site);
}

Verdict Ground::drop(const Vec2& point, Site& site) const {
  const Region& zone = population_->zone->region();
  return drop(point, zone.bottom, zone.top, site);
}

Verdict Ground::choose_storey(const Vec2& point, Random& random, Site& site) {
  const Region& zone = population_->zone->region();
  storeys_.clear();
  scenery_.for_each_landing(point, zone.bottom, zone.top, [&](const Landing& landing) {
    if (is_allowed(*landing.face) &&
        !scenery_.is_inside_solid(landing.point + Vec3(0, 0, just_above))) {
      storeys_.push_back(landing);
    }
  });
  if (storeys_.empty()) return drop(point, site).value_or(Reason::collision_environment);
  std::ranges::sort(storeys_, {}, [](const Landing& l) { return std::pair(level_of(l), l.face); });
  storeys_.erase(std::ranges::unique(storeys_, {}, level_of).begin(), storeys_.end());
  return accept(storeys_[random.below(storeys_.size())], site);
}

Verdict Ground::land_beside(const Vec2& point, double height, Site& site) const {
  const Prism& zone = *population_->zone;
  site.contact = {point, height};
  if (!zone.contains(point)) return Reason::outside_zone;
  const double start = std::clamp(height + same_storey, zone.region().bottom, zone.region().top);
  std::optional<Landing> landing = find(point, zone.region().bottom, start, 1);
  if (!landing) landing = find(point, start, zone.region().top, -1);
  if (const Verdict verdict = accept(landing, site)) return verdict;

  const auto* walkable = std::get_if<world::WalkableArea>(&population_->domain);
  const bool can_stand = walkable == nullptr ||
                         (walkable->projector.covers(site.contact, walkable->agent.height / 2) &&
                          has_room(scenery_, walkable->agent, site.contact));
  return can_stand ? Verdict() : Reason::navmesh_projection;
}

Verdict Ground::land_on_navmesh(const Vec3& estimate, Site& site) const {
  const Agent& agent = std::get<world::WalkableArea>(population_->domain).agent;
  // The agent's height is free above the real ground, so half of it reaches no other storey.
  const double error = agent.height / 2;
  if (const Verdict verdict = drop(plan(estimate), estimate.z - error, estimate.z + error, site)) {
    return verdict;
  }
  return has_room(scenery_, agent, site.contact) ? Verdict() : Reason::navmesh_projection;
}

std::optional<Landing> Ground::find(const Vec2& point, double bottom, double top,
                                    double sign) const {
  const auto beats = [&](const Landing& a, const Landing& b) {
    return std::tuple(sign * level_of(a), is_allowed(*a.face), b.face) >
           std::tuple(sign * level_of(b), is_allowed(*b.face), a.face);
  };
  std::optional<Landing> best;
  scenery_.for_each_landing(
      point, bottom, top,
      [&](const Landing& landing) {
        if (!best || beats(landing, *best)) best = landing;
      },
      sign > 0 ? same_level : infinity);
  return best;
}

Verdict Ground::accept(const std::optional<Landing>& landing, Site& site) const {
  if (!landing) return Reason::no_ground;
  if (!population_->zone->spans(landing->point.z)) return Reason::outside_zone;
  if (!population_->is_named_ground(*landing->face)) return Reason::wrong_ground;
  if (!population_->is_within_slope(*landing->face)) return Reason::slope;
  site.contact = landing->point;
  site.normal = landing->face->normal;
  site.face = landing->face;
  return {};
}

}  // namespace populace::spawn
