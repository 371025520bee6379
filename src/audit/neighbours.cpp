#include <fmt/core.h>

#include "audit/checks.hpp"
#include "audit/tolerances.hpp"

namespace populace::audit {
namespace {

std::vector<Bounds> extents_of(const Members& members, const auto& extent) {
  std::vector<Bounds> boxes;
  boxes.reserve(members.size());
  for (const Subject* member : members) boxes.push_back(extent(*member));
  return boxes;
}

/// Asks `judge` about pairs whose `extent`s come within `reach`. Reports each member with at most
/// one earlier one, so that a heap of faults costs no more than a few.
void check_pairs(const Members& members, const auto& extent, double reach, const auto& judge,
                 Report& report) {
  const std::vector<Bounds> boxes = extents_of(members, extent);
  const BoxTree tree(boxes);
  for (std::size_t later = 0; later < members.size() && !report.full(); ++later) {
    tree.any_within(boxes[later], reach, [&](std::size_t earlier) {
      if (earlier >= later) return false;
      const Verdict verdict = judge(*members[earlier], *members[later]);
      if (!verdict) return false;
      report.add(verdict->rule, {members[earlier]->record->id, members[later]->record->id},
                 verdict->message);
      return true;
    });
  }
}

Bounds contact_extent(const Subject& subject) { return around(subject.contact, 0); }
Bounds box_extent(const Subject& subject) { return subject.box.bounds(); }

Bounds collider_extent(const Subject& subject) {
  Bounds extent = subject.box.bounds();
  for (std::size_t i = 0; i < subject.collider_count(); ++i)
    extent.add(subject.collider(i).bounds());
  return extent;
}

/// Between contact points or bounds, if it is less than `limit`.
std::optional<double> gap_below(const Subject& a, const Subject& b, bool by_center, double limit) {
  if (!by_center && -overlap(a.box, b.box) >= limit) return {};
  const double gap = by_center ? glm::distance(a.contact, b.contact) : distance(a.box, b.box);
  return gap < limit ? std::optional(gap) : std::nullopt;
}

/// Tells at once whether one subject is under another, however tall their stack. Each is numbered
/// just before all that it carries.
class Loads {
 public:
  explicit Loads(const std::vector<Subject>& subjects)
      : first_(subjects.data()), sizes_(subjects.size(), 1), numbers_(subjects.size()) {
    for (std::size_t i = subjects.size(); i-- > 0;) {
      if (subjects[i].carrier != nullptr) sizes_[subjects[i].carrier - first_] += sizes_[i];
    }
    std::vector<std::size_t> next(subjects.size());
    std::size_t next_on_ground = 0;
    for (std::size_t i = 0; i < subjects.size(); ++i) {
      const Subject* carrier = subjects[i].carrier;
      std::size_t& free = carrier != nullptr ? next[carrier - first_] : next_on_ground;
      numbers_[i] = free;
      next[i] = free + 1;
      free += sizes_[i];
    }
  }

  [[nodiscard]] bool carries(const Subject& lower, const Subject& upper) const {
    const std::size_t start = numbers_[&lower - first_];
    const std::size_t number = numbers_[&upper - first_];
    return number > start && number < start + sizes_[&lower - first_];
  }

 private:
  const Subject* first_;
  std::vector<std::size_t> sizes_;
  std::vector<std::size_t> numbers_;
};

/// Within its bounds or colliders, what carries a thing blocks it by its triangles, unless the
/// thing lies or sits right on it.
Verdict check_load(const Subject& lower, const Subject& upper) {
  if (upper.carrier == &lower && (upper.socket == nullptr || upper.socket->is_seat)) return {};
  const double depth = depth_cut_by(lower, upper);
  if (depth <= touch) return {};
  return Breach{
      "collision_placement",
      fmt::format("the lower one's mesh cuts the upper one's bounds by {:.4f} m; allowed {:.4f} m",
                  depth, touch)};
}

void check_rule(const scene::DistanceRule& rule, const Members& firsts, const Members& seconds,
                Report& report) {
  const bool by_center = !rule.by_footprint;
  const auto extent = by_center ? contact_extent : box_extent;
  const BoxTree tree(extents_of(seconds, extent));
  for (const Subject* first : firsts) {
    if (report.full()) return;
    const auto is_too_near = [&](std::size_t place) {
      const Subject* second = seconds[place];
      if (rule.first == rule.second && second >= first) return false;
      const std::optional<double> gap = gap_below(*first, *second, by_center, *rule.min - hair);
      if (!gap) return false;
      report.add("class_distance", {first->record->id, second->record->id},
                 fmt::format("they are {:.4f} m apart; the least between {} and {} is {} m", *gap,
                             quote(rule.first), quote(rule.second), *rule.min));
      return true;
    };
    if (rule.min && *rule.min > hair)
      tree.any_within(extent(*first), *rule.min - hair, is_too_near);

    const auto is_near_enough = [&](std::size_t place) {
      const Subject& second = *seconds[place];
      if (&second == first) return false;
      if (!by_center && glm::distance(first->box.center, second.box.center) <= *rule.max)
        return true;
      return gap_below(*first, second, by_center, *rule.max + hair).has_value();
    };
    if (!rule.max || tree.any_within(extent(*first), *rule.max + hair, is_near_enough)) continue;
    report.add("class_distance", {first->record->id},
               fmt::format("no {} is within {} m", quote(rule.second), *rule.max));
  }
}

}  // namespace

void check_spacing(const Members& members, Report& report) {
  const std::optional<scene::Spacing>& spacing = members.front()->population().spacing;
  if (!spacing || spacing->distance <= hair) return;
  const bool by_center = spacing->mode == scene::Spacing::Mode::center;
  const double least = spacing->distance - hair;
  const auto judge = [&](const Subject& a, const Subject& b) -> Verdict {
    if (a.record->is_with(*b.record)) return {};
    const std::optional<double> gap = gap_below(a, b, by_center, least);
    if (!gap) return {};
    return Breach{"spacing",
                  fmt::format("their {} are {:.4f} m apart; `spacing` is {} m",
                              by_center ? "contact points" : "bounds", *gap, spacing->distance)};
  };
  check_pairs(members, by_center ? contact_extent : box_extent, least, judge, report);
}

void check_overlaps(const std::vector<Subject>& subjects, Report& report) {
  Members colliding;
  for (const Subject& subject : subjects) {
    if (subject.population().collision == scene::Collision::bounds) colliding.push_back(&subject);
  }
  const Loads loads(subjects);
  const auto judge = [&](const Subject& a, const Subject& b) -> Verdict {
    double depth = 0;
    for (std::size_t i = 0; i < a.collider_count(); ++i) {
      for (std::size_t j = 0; j < b.collider_count(); ++j) {
        depth = std::max(depth, overlap(a.collider(i), b.collider(j)));
      }
    }
    if (depth <= touch) return {};
    if (loads.carries(a, b)) return check_load(a, b);
    return Breach{"collision_placement",
                  fmt::format("their bounds cut by {:.4f} m; allowed {:.4f} m", depth, touch)};
  };
  check_pairs(colliding, collider_extent, 0, judge, report);
}

void check_distances(const SceneIndex& index, const std::vector<Subject>& subjects,
                     Report& report) {
  const std::vector<scene::DistanceRule>& rules = index.scene.description.distances;
  if (rules.empty()) return;
  std::map<std::string_view, Members> classes;
  for (const Subject& subject : subjects) classes[subject.record->class_name].push_back(&subject);
  for (const scene::DistanceRule& rule : rules) {
    check_rule(rule, classes[rule.first], classes[rule.second], report);
  }
}

}  // namespace populace::audit
