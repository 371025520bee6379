#include <glm/common.hpp>

#include "core/elementary.hpp"
#include "core/text.hpp"
#include "dataset/report/advice_list.hpp"
#include "dataset/report/ground_survey.hpp"
#include "scene/contents.hpp"
#include "scene/words.hpp"

namespace populace::reporting {
namespace {

using scene::relation_as;
using Shape = scene::Clusters::Shape;
using Sampling = scene::SplineDomain::Sampling;

/// Kept between the ground and the top or bottom of a proposed zone, in metres.
constexpr double height_margin = 0.5;
/// In degrees. On gentler ground, what is unsupported is over an edge.
constexpr double noticeable_slope = 2;
/// In metres, from the middle of someone who stands.
constexpr double person_reach = 0.4;

bool rests(const scene::Population& rules) {
  return scene::rests_on_anchor(rules) || scene::has_clusters(rules, Shape::stack);
}

double placed_share(const PopulationTally& tally) {
  return static_cast<double>(tally.placed) / std::max(static_cast<double>(tally.requested), 1.0);
}

std::string pattern_list(const std::vector<scene::Pattern>& patterns) {
  JsonWriter json;
  json.begin_list();
  for (const scene::Pattern& pattern : patterns) json.value(pattern.text);
  return json.end().take();
}

/// Each reason has a function that offers what applies to the population, the likeliest first.
class Adviser {
 public:
  Adviser(const scene::Description& scene, const scene::LoadedScene* loaded,
          const RunSummary& summary, std::size_t population)
      : scene_(scene),
        loaded_(loaded),
        summary_(summary),
        index_(population),
        rules_(scene.populations[population]),
        totals_(summary.populations[population]),
        zone_(scene.zones[rules_.zone]),
        box_(bounds_of(zone_.region)),
        contents_(scene::survey_pools(scene)) {}

  std::vector<Advice> advise(Reason reason) {
    if (rules_.attempts < 100 && reason != Reason::domain_full) try_longer();
    offer_for(reason);
    // In reserve, for a place that is wrong in more ways than one.
    if (totals_.tally.placed > 0 && reason != Reason::no_anchor) {
      unpin_from_path();
      try_longer();
      ask_for_fewer(index_, 0.9 * share());
    }
    return list_.take(reason == Reason::no_anchor
                          ? "Give every asset that anchors it the sockets or seats that it names"
                          : "Compare its zone, its domain and its assets' sizes in a plan picture");
  }

 private:
  void offer_for(Reason reason) {
    switch (reason) {
      case Reason::outside_zone:
        return outside_zone();
      case Reason::excluded:
        return excluded();
      case Reason::no_ground:
        return no_ground();
      case Reason::wrong_ground:
        return wrong_ground();
      case Reason::slope:
        return slope();
      case Reason::unsupported:
        return rests(rules_) ? unsupported_load() : unsupported();
      case Reason::navmesh_projection:
        return navmesh_projection();
      case Reason::domain_full:
        return domain_full();
      case Reason::spacing:
        return spacing();
      case Reason::class_distance:
        return class_distance();
      case Reason::collision_environment:
        return collision_environment();
      case Reason::collision_placement:
        return collision_placement();
      case Reason::no_anchor:
        return no_anchor();
      case Reason::group_member:
        return group_member();
    }
  }

  void outside_zone() {
    if (const auto* spline = domain_as<scene::SplineDomain>()) {
      Bounds path;
      for (const Vec3& point : spline->points) path.add(point);
      double aside = 0;
      for (const auto& lane : spline->lanes) aside = std::max(aside, std::abs(lane.offset));
      path = path.grown(1 + aside + std::max(-spline->offset.min, spline->offset.max));
      path.add(box_);
      move_outline("Widen the zone to hold the whole path", path);
    }
    if (rules_.anchors && !zone_.is_everywhere) {
      list_.offer("Let them follow their anchors anywhere",
                  Edit{own({"zone"}), to_json(zone_.name), {}});
    }
    if (share() > 0.9) try_longer();
    narrow_clusters();
    if (const auto* grid = domain_as<scene::GridDomain>()) {
      list_.offer("Keep to the cells' centres",
                  change(own({"domain", "grid", "jitter"}), grid->jitter, Vec2(0)));
    }
    if (rules_.spread.kind == scene::Spread::Kind::gaussian && rules_.spread.center) {
      list_.offer("Centre the spread in the zone",
                  Edit{own({"spread", "gaussian", "center"}), to_json(*rules_.spread.center), {}});
    }
    try_longer();
    widen_zone();
  }

  void excluded() {
    try_longer();
    unpin_from_path();
    const auto overlap = [&](std::size_t zone) {
      const Bounds other = bounds_of(scene_.zones[zone].region);
      const Vec3 size =
          glm::max(glm::min(other.max, box_.max) - glm::max(other.min, box_.min), 0.0);
      return size.x * size.y;
    };
    if (rules_.exclude.empty()) return;
    const std::size_t largest = std::ranges::max(rules_.exclude, {}, overlap);
    std::vector<std::string> all, rest;
    for (const std::size_t zone : rules_.exclude) {
      all.push_back(scene_.zones[zone].name);
      if (zone != largest) rest.push_back(all.back());
    }
    list_.offer(
        "Shrink the zone " + quote(scene_.zones[largest].name) + ", or let them into it",
        Edit{own({"exclude"}), JsonWriter().list(all).take(), JsonWriter().list(rest).take()});
  }

  void no_ground() {
    const GroundSurvey ground = survey();
    if (ground.in_outline.empty()) {
      move_outline("Move the zone over the ground", ground.anywhere);
    } else if (ground.in_zone.empty() || ground.slope_of(0.5) > noticeable_slope) {
      move_heights("Let the zone reach the ground",
                   std::min(box_.min.z, ground.in_outline.min.z - height_margin),
                   std::max(box_.max.z, ground.in_outline.max.z + height_margin));
    }
    const Bounds shared{glm::max(box_.min, ground.in_zone.min),
                        glm::min(box_.max, ground.in_zone.max)};
    if (!ground.in_zone.empty()) move_outline("Narrow the zone to the ground", shared);
    const auto* grid = domain_as<scene::GridDomain>();
    if (grid != nullptr && !grid->levels.empty()) {
      list_.offer(
          "Give the heights that 'populace inspect' lists, or none",
          Edit{own({"domain", "grid", "levels"}), JsonWriter().list(grid->levels).take(), {}});
    }
    if (totals_.tally.placed == 0) open_room();
    try_longer();
    unpin_from_path();
  }

  void wrong_ground() {
    const GroundSurvey ground = survey();
    if (!ground.in_zone.empty() && ground.in_zone.max.z + height_margin < box_.max.z) {
      move_heights("End the zone just above its ground, under any roof", box_.min.z,
                   ground.in_zone.max.z + height_margin);
    }
    try_longer();
    list_.offer("Name what they land on in 'ground', or allow any",
                Edit{own({"ground"}), pattern_list(rules_.ground), {}});
  }

  void slope() {
    const double steepest =
        std::min(std::max(survey().slope_of(0.9) + 1, rules_.max_slope + 10), 90.0);
    std::vector<Edit> edits = fit_to_slope(steepest);
    edits.insert(edits.begin(), change(own({"max_slope"}), rules_.max_slope, steepest));
    list_.offer("Allow steeper ground", edits);
    try_longer();
  }

  void unsupported() {
    const double usual = std::min(survey().slope_of(0.9), rules_.max_slope);
    if (usual > noticeable_slope) {
      list_.offer("Fit them to the sloping ground", fit_to_slope(usual));
      list_.offer("Let them sink into the slope", sink(usual));
    }
    shrink_asset(true);
    try_longer();
    unpin_from_path();
    shrink_asset(false);
    tolerate_gaps();
  }

  void unsupported_load() {
    shrink_asset(true);
    if (rules_.anchors && totals_.assets.size() > 1 && relation_as<scene::RowsDomain>(rules_)) {
      list_.offer("Give each anchor one kind of thing", change(own({"alike"}), rules_.alike, true));
    } else if (scene::has_clusters(rules_, Shape::stack) && totals_.assets.size() > 1) {
      list_.offer("Make each stack of one kind", change(own({"alike"}), rules_.alike, true));
    }
    list_.offer("Let them reach further over the edge",
                change(own({"overhang"}), rules_.overhang,
                       rounded(std::max(3 * rules_.overhang, asset_reach() / 2))));
    const auto* top = relation_as<scene::TopDomain>(rules_);
    if (top != nullptr && !top->levels.empty() && totals_.tally.placed == 0) {
      list_.offer(
          "Give the heights that 'populace inspect' lists, or none",
          Edit{own({"domain", "on_top", "levels"}), JsonWriter().list(top->levels).take(), {}});
    }
    try_longer();
    shrink_asset(false);
  }

  void navmesh_projection() {
    const auto* navmesh = domain_as<scene::NavmeshDomain>();
    if (navmesh == nullptr) return;
    const auto key = [&](const char* name) { return own({"domain", "navmesh", name}); };
    if (totals_.tally.placed > 0 &&
        navmesh->sampling == scene::NavmeshDomain::Sampling::projection) {
      list_.offer("Draw from the navigable area alone",
                  {change(key("sampling"), "projection", "area"),
                   Edit{key("reach"), to_json(navmesh->reach), {}}});
    }
    narrow_clusters();
    if (navmesh->reachable_from) {
      list_.offer("Use places that cannot be walked to as well",
                  Edit{key("reachable_from"), to_json(*navmesh->reachable_from), {}});
    }
    open_room();
    list_.offer(
        "Make the agent smaller",
        {change(key("radius"), navmesh->radius, std::min(rounded(navmesh->radius / 2), 0.3)),
         change(key("height"), navmesh->height,
                std::min(navmesh->height, std::max(1.8, 2 * navmesh->step)))});
    try_longer();
  }

  void domain_full() {
    if (rules_.unique) {
      list_.offer("Let the pool's entries repeat", change(own({"unique"}), true, false));
    }
    const auto* spline = domain_as<scene::SplineDomain>();
    if (spline != nullptr && spline->sampling == Sampling::step) {
      list_.offer("Make more places",
                  scaled(own({"domain", "spline", "step"}), spline->step, std::max(share(), 0.25)));
    }
    ask_for_fewer(index_, share());
    // Requests go untried after a long run of refusals, whose cause is then the one to remove.
    ReasonCounts tried = totals_.refusals;
    tried[static_cast<int>(Reason::domain_full)] = 0;
    const auto commonest = std::ranges::max_element(tried);
    if (*commonest > 0) offer_for(static_cast<Reason>(commonest - tried.begin()));
    if (spline != nullptr) narrow_gaps();
    if (relation_as<scene::RowsDomain>(rules_) != nullptr) shrink_asset(false);
    widen_zone();
  }

  void spacing() {
    if (share() > 0.9) try_longer();
    if (rules_.spacing) {
      const bool by_center = rules_.spacing->mode == scene::Spacing::Mode::center;
      // Closing a gap that is slight beside the things themselves makes little room.
      if (!by_center && rules_.spacing->distance < asset_reach() / 4) {
        ask_for_fewer(index_, 0.9 * share());
      }
      // How many fit goes with the length of a path, and elsewhere with the area.
      const double room = domain_as<scene::SplineDomain>() ? share() : std::sqrt(share());
      list_.offer("Let them stand closer",
                  scaled(own({"spacing", "distance"}), rules_.spacing->distance,
                         std::max(room * (by_center ? 0.8 : 0.5), 0.1)));
    }
    narrow_gaps();
    bring_clusters_closer();
    ask_for_fewer(index_, 0.9 * share());
    widen_clusters();
    widen_zone();
  }

  void class_distance() {
    const std::set<std::string> classes = scene::classes_of(rules_, contents_[rules_.pool]);
    std::vector<std::size_t> order;
    order.reserve(scene_.distances.size());
    for (std::size_t i = 0; i < scene_.distances.size(); ++i) order.push_back(i);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t i) { return scene_.distances[i].min.value_or(0); });
    for (const std::size_t i : order) {
      const scene::DistanceRule& rule = scene_.distances[i];
      const bool is_first = classes.contains(rule.first);
      if (!is_first && !classes.contains(rule.second)) continue;
      std::vector<Edit> edits;
      if (rule.min) edits.push_back(scaled({"distances", i, "min"}, *rule.min, 0.5));
      if (rule.max && is_first) edits.push_back(scaled({"distances", i, "max"}, *rule.max, 3));
      list_.offer("Relax the distance between " + quote(rule.first) + " and " + quote(rule.second),
                  edits);
    }
    try_longer();
    ask_for_fewer(index_, 0.9 * share());
  }

  void collision_environment() {
    shrink_asset(true);
    if (totals_.tally.placed == 0) open_room();
    unpin_from_path();
    try_longer();
    shrink_asset(false);
    narrow_clusters();
  }

  void collision_placement() {
    const auto* grid = domain_as<scene::GridDomain>();
    if (grid != nullptr && !rules_.clusters) {
      const bool turns = rules_.orientation.mode != scene::Orientation::Mode::preserve;
      const Vec2 size = plan(asset_size());
      const Vec2 needed = (turns ? Vec2(glm::length(size)) : size) + 2.0 * grid->jitter;
      list_.offer("Make the cells as large as what stands in them",
                  change(own({"domain", "grid", "cell"}), grid->cell,
                         glm::max(grid->cell, glm::ceil(needed * 20.0) / 20.0)));
    }
    widen_clusters();
    if (const auto* near = relation_as<scene::NearDomain>(rules_)) {
      const char* aim = "Give them more room round their anchor";
      list_.offer(aim, near->fills_disc
                           ? scaled(own({"domain", "near"}), near->distance.max, 2)
                           : scaled(own({"domain", "near", "distance"}), near->distance, 2));
    }
    if (share() > 0.9) try_longer();
    const std::optional<std::size_t> rival = largest_rival();
    const bool is_crowded_out =
        rival && summary_.populations[*rival].tally.placed > totals_.tally.placed;
    if (is_crowded_out) ask_for_fewer(*rival, 0.5);
    unpin_from_path();
    ask_for_fewer(index_, 0.9 * share());
    widen_zone();
    shrink_asset(false);
  }

  void no_anchor() {
    if (!rules_.clusters) return;
    // The first centre has no other to keep apart from, so if none is found the ground is at fault.
    if (totals_.tally.placed > 0) {
      bring_clusters_closer();
    } else {
      if (!rules_.ground.empty() && !survey().in_zone.empty()) wrong_ground();
      no_ground();
    }
    list_.offer("Ask for fewer clusters",
                scaled(own({"clusters", "count"}), rules_.clusters->count, share(), true));
    try_longer();
  }

  void group_member() {
    if (totals_.tally.placed == 0) spread_members();
    if (share() > 0.5) try_longer();
    ask_for_fewer(index_, 0.9 * share());
    widen_zone();
    try_longer();
    tolerate_gaps();
  }

  // The changes that several reasons share. Each does nothing where it does not apply.

  void try_longer() {
    // Where places are few and each is used once, the usual attempts find all the good ones.
    const auto* spline = domain_as<scene::SplineDomain>();
    const bool has_few_places = domain_as<scene::GridDomain>() != nullptr ||
                                (spline != nullptr && spline->sampling == Sampling::step);
    if (has_few_places && !rules_.clusters && rules_.attempts >= 100) {
      return ask_for_fewer(index_, 0.95 * share());
    }
    const bool has_one_place = is_even() || relation_as<scene::RowsDomain>(rules_) != nullptr ||
                               relation_as<scene::SocketDomain>(rules_) != nullptr ||
                               scene::has_clusters(rules_, Shape::ring);
    if (!has_one_place && (totals_.tally.placed > 0 || rules_.attempts < 100)) {
      list_.offer_attempts(own({}), rules_.attempts);
    }
  }

  void unpin_from_path() {
    if (!is_even() || totals_.tally.placed == 0) return;
    list_.offer("Let blocked ones move along the path",
                change(own({"domain", "spline", "sampling"}), "even", "random"));
  }

  void ask_for_fewer(std::size_t population, double factor) {
    const scene::Population& rules = scene_.populations[population];
    if (factor == 0 || rules.counting == scene::Counting::fill || !rules.spots.empty()) return;
    KeyPath path{"populations", population, "count"};
    if (rules.counting == scene::Counting::density) path.emplace_back("density");
    if (rules.counting == scene::Counting::share) path.emplace_back("share");
    list_.offer(population == index_ ? "Ask for fewer"
                                     : "Ask for fewer of " + quote(rules.name) + ", which go first",
                scaled(path, rules.count, factor, rules.counting == scene::Counting::number));
  }

  void narrow_gaps() {
    const auto* spline = domain_as<scene::SplineDomain>();
    if (spline == nullptr || !spline->gap) return;
    const KeyPath path = own({"domain", "spline", "gap"});
    const double factor = std::max(share() / 2, 0.1);
    list_.offer("Leave less room between them", spline->sampling == Sampling::queue
                                                    ? scaled(path, spline->queue_gap, factor)
                                                    : scaled(path, *spline->gap, factor));
  }

  void widen_clusters() {
    if (!rules_.clusters || rules_.clusters->shape == Shape::stack) return;
    list_.offer("Make the clusters wider",
                scaled(own({"clusters", "radius"}), rules_.clusters->radius, 1.5));
  }

  /// Only where their members would still have room.
  void narrow_clusters() {
    if (!rules_.clusters || rules_.clusters->shape == Shape::stack) return;
    const double reach = contents_[rules_.pool].has_people ? person_reach : asset_reach();
    const double members = std::max(rules_.count.max, 1.0);
    const double needed =
        reach * (rules_.clusters->shape == Shape::ring ? 1 + members / 2 : 2 * std::sqrt(members));
    if (rules_.clusters->radius.min / 2 < needed) return;
    list_.offer("Make the clusters narrower",
                scaled(own({"clusters", "radius"}), rules_.clusters->radius, 0.5));
  }

  void bring_clusters_closer() {
    if (!rules_.clusters) return;
    list_.offer("Let the clusters lie closer",
                scaled(own({"clusters", "apart"}), rules_.clusters->apart, 0.5));
  }

  void tolerate_gaps() {
    if (rules_.grounding != scene::Grounding::bounds_bottom) return;
    list_.offer("Allow more room under their bases",
                change(own({"support_tolerance"}), rules_.support_tolerance,
                       rounded(std::max(3 * rules_.support_tolerance, 0.1))));
  }

  /// A room that is one closed box holds the whole zone, and counts as a solid.
  void open_room() {
    for (std::size_t i = 0; loaded_ != nullptr && i < scene_.environment.size(); ++i) {
      const Bounds bounds = loaded_->environment[i].bounds();
      if (bounds.size().z < 2 || !bounds.overlaps({box_.center(), box_.center()})) continue;
      list_.offer(
          "Have " + quote(scene_.environment[i].name) + " block by its walls alone",
          change({"environment", i, "solid"}, scene_.environment[i].solid.value_or(true), false));
    }
  }

  /// Members that cut each other fail wherever the group goes.
  void spread_members() {
    const std::optional<std::size_t> index = most_refused_asset().second->group;
    if (!index) return;
    const scene::Group& group = scene_.groups[*index];
    std::vector<Edit> edits;
    std::size_t place = 0;
    for (const scene::Member& member : group.members) {
      if (member.parent) continue;
      const KeyPath path{"groups", group.name, place++, "offset"};
      if (member.on) continue;
      const Edit x = scaled({}, member.x, 2), y = scaled({}, member.y, 2);
      edits.push_back({path, "[" + x.present + ", " + y.present + "]",
                       "[" + x.proposed + ", " + y.proposed + "]"});
    }
    list_.offer("Set the members further apart", edits);
  }

  /// With `if_outsized`, only an asset that is longer than its zone, as by a slip in its units.
  void shrink_asset(bool if_outsized) {
    const auto [index, asset] = most_refused_asset();
    const Bounds place =
        zone_.is_everywhere && loaded_ != nullptr ? loaded_->environment_bounds : box_;
    const double room = std::max(place.size().x, place.size().y);
    if (asset->person || asset->group || if_outsized != (2 * asset_reach() > room)) return;
    double factor = if_outsized ? 0.1 : 0.7;
    while (if_outsized && 8 * asset_reach() * factor > room) factor /= 10;
    const KeyPath path{"pools", scene_.pools[rules_.pool].name, index};
    const scene::Model& model = asset->model;
    Edit edit =
        scaled(path + KeyPath{"scale"}, model.scale.value_or(Distribution::constant(1)), factor);
    if (model.fit) {
      const std::string axis(scene::words::spell(model.fit->axis, scene::words::dimensions));
      edit = scaled(path + KeyPath{"size", axis}, model.fit->length, factor);
    } else if (model.stretch) {
      const Vec3 size = *model.stretch * factor;
      edit = change(path + KeyPath{"size"}, *model.stretch,
                    Vec3(rounded(size.x), rounded(size.y), rounded(size.z)));
    }
    list_.offer((if_outsized ? "Check the units of " : "Use a smaller ") + quote(asset->name),
                edit);
  }

  [[nodiscard]] std::vector<Edit> fit_to_slope(double degrees) const {
    using Mode = scene::Orientation::Mode;
    const Mode mode = rules_.orientation.mode;
    const bool is_squat = asset_size().z < 3 * asset_reach() || loaded_ == nullptr;
    if (rules_.orientation.tilt || contents_[rules_.pool].has_people || rests(rules_)) return {};
    if (!is_squat || mode == Mode::preserve || mode == Mode::fixed || mode == Mode::random_euler) {
      return sink(degrees);
    }
    return {change(own({"tilt"}), false, true)};
  }

  [[nodiscard]] std::vector<Edit> sink(double degrees) const {
    if (rules_.grounding != scene::Grounding::bounds_bottom) return {};
    const double fall =
        2 * std::max(asset_reach(), 0.25) * portable::tan_degrees(std::min(degrees, 60.0));
    return {change(own({"sink"}), rules_.sink, rounded(std::max(fall, 2 * rules_.sink)))};
  }

  void widen_zone() {
    if (rules_.anchors || domain_as<scene::SplineDomain>() != nullptr ||
        rules_.counting != scene::Counting::number) {
      return;
    }
    const Vec3 more = box_.size() * 0.25;
    Bounds wider{box_.min - more, box_.max + more};
    if (loaded_ != nullptr) {
      const Bounds& place = loaded_->environment_bounds;
      wider = {glm::clamp(place.min, wider.min, box_.min),
               glm::clamp(place.max, box_.max, wider.max)};
    }
    const auto area = [](const Bounds& box) { return box.size().x * box.size().y; };
    if (area(wider) > 1.2 * area(box_)) move_outline("Widen the zone", wider);
  }

  /// Gives the zone the plan of `bounds`, as far as its shape allows.
  void move_outline(const std::string& aim, const Bounds& bounds) {
    if (zone_.is_everywhere || bounds.empty()) return;
    const Vec2 low = glm::floor(plan(bounds.min) * 10.0) / 10.0;
    const Vec2 high = glm::ceil(plan(bounds.max) * 10.0) / 10.0;
    if (glm::distance(low, plan(box_.min)) + glm::distance(high, plan(box_.max)) < 0.3) return;
    const Region& region = zone_.region;
    if (region.shape == Region::Shape::box) {
      list_.offer(aim, move_box({{low, region.bottom}, {high, region.top}}));
    } else if (region.shape == Region::Shape::circle) {
      const KeyPath path{"zones", zone_.name, "circle"};
      list_.offer(aim, {change(path + KeyPath{"center"}, region.center,
                               glm::round((low + high) * 5.0) / 10.0),
                        change(path + KeyPath{"radius"}, region.radius,
                               rounded(std::max(high.x - low.x, high.y - low.y) / 2))});
    } else {
      const std::array corners{low, Vec2(high.x, low.y), high, Vec2(low.x, high.y)};
      list_.offer(aim, Edit{{"zones", zone_.name, "polygon"},
                            JsonWriter().list(region.outline).take(),
                            JsonWriter().list(corners).take()});
    }
  }

  void move_heights(const std::string& aim, double bottom, double top) {
    if (zone_.is_everywhere) return;
    if (bottom != box_.min.z) bottom = std::floor(bottom * 10) / 10;
    if (top != box_.max.z) top = std::ceil(top * 10) / 10;
    if (zone_.region.shape == Region::Shape::box) {
      list_.offer(aim, move_box({{plan(box_.min), bottom}, {plan(box_.max), top}}));
    } else {
      list_.offer(
          aim, change({"zones", zone_.name, "z"}, Vec2(box_.min.z, box_.max.z), Vec2(bottom, top)));
    }
  }

  [[nodiscard]] std::vector<Edit> move_box(const Bounds& to) const {
    return {change({"zones", zone_.name, "box", "min"}, box_.min, to.min),
            change({"zones", zone_.name, "box", "max"}, box_.max, to.max)};
  }

  // What is known of the population.

  [[nodiscard]] KeyPath own(const KeyPath& keys) const {
    return KeyPath{"populations", index_} + keys;
  }
  [[nodiscard]] double share() const { return placed_share(totals_.tally); }
  [[nodiscard]] GroundSurvey survey() const {
    return loaded_ != nullptr ? GroundSurvey(*loaded_, index_) : GroundSurvey();
  }

  template <typename Kind>
  [[nodiscard]] const Kind* domain_as() const {
    return rules_.anchors || !rules_.spots.empty() ? nullptr : std::get_if<Kind>(&rules_.domain);
  }
  [[nodiscard]] bool is_even() const {
    const auto* spline = domain_as<scene::SplineDomain>();
    return spline != nullptr && spline->sampling == Sampling::even;
  }

  [[nodiscard]] std::pair<std::size_t, const scene::Asset*> most_refused_asset() const {
    const auto worst = std::ranges::max_element(
        totals_.assets, {}, [](const AssetTotals& asset) { return asset.asked - asset.placed; });
    const std::size_t index = worst - totals_.assets.begin();
    return {index, &scene_.pools[rules_.pool].assets[index]};
  }
  /// Of the most refused asset at its largest, or zero where that is unknown.
  [[nodiscard]] Vec3 asset_size() const {
    if (loaded_ == nullptr) return Vec3(0);
    const scene::LoadedAsset& asset = loaded_->assets[rules_.pool][most_refused_asset().first];
    return asset.mesh ? asset.mesh->bounds().size() * asset.scale.max : Vec3(0);
  }
  [[nodiscard]] double asset_reach() const { return glm::length(plan(asset_size())) / 2; }

  /// The most numerous of those that are placed earlier, on the ground of the same place.
  [[nodiscard]] std::optional<std::size_t> largest_rival() const {
    std::optional<std::size_t> rival;
    std::uint64_t most = 0;
    for (const std::size_t other : scene_.order) {
      if (other == index_ || rules_.anchors) break;
      const scene::Population& rules = scene_.populations[other];
      const std::uint64_t placed = summary_.populations[other].tally.placed;
      if (placed <= most || rules.anchors || rules.collision == scene::Collision::disabled ||
          !bounds_of(scene_.zones[rules.zone].region).overlaps(box_)) {
        continue;
      }
      most = placed;
      rival = other;
    }
    return rival;
  }

  const scene::Description& scene_;
  const scene::LoadedScene* loaded_;
  const RunSummary& summary_;
  std::size_t index_;
  const scene::Population& rules_;
  const PopulationTotals& totals_;
  const scene::Zone& zone_;
  Bounds box_;  ///< Around the zone.
  std::vector<scene::PoolContents> contents_;
  AdviceList list_;
};

}  // namespace

std::string_view meaning_of(Reason reason, const scene::Population& rules) {
  constexpr std::array<std::string_view, reason_names.size()> meanings = {
      "outside the zone",
      "reached into an excluded zone",
      "no surface inside the zone",
      "landed on a part that 'ground' does not name",
      "ground too steep",
      "over an edge, or upright on a slope",
      "nothing navigable there",
      "no room left, so not tried",
      "too near each other",
      "too near or too far from another class",
      "cut the environment, or inside a solid",
      "cut other placements",
      "their cluster found no place, or their anchor has no such socket",
      "a member of the group broke a rule"};
  if (reason == Reason::unsupported && rests(rules)) return "not held by what is under them";
  return meanings[static_cast<int>(reason)];
}

std::vector<Advice> advise(const scene::Description& scene, const scene::LoadedScene* loaded,
                           const RunSummary& summary, std::size_t population, Reason reason) {
  return Adviser(scene, loaded, summary, population).advise(reason);
}

}  // namespace populace::reporting
