#include "spawn/support.hpp"

namespace populace::spawn {
namespace {

/// Slabs are widened by this, which bridges cracks and leaves no slivers between neighbours.
constexpr double bridge = 1e-4;
constexpr double precision = 1e-7;

Linear at_most_gap(const Slab& slab, double gap) { return -slab.clearance + gap; }

bool overlaps_in_plan(const Bounds& a, const Bounds& b) {
  return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.y <= b.max.y && a.max.y >= b.min.y;
}

}  // namespace

void SupportGauge::start(const world::Base& base, std::span<const Slab> slabs) {
  base_ = &base;
  slabs_.clear();
  for (const Slab& slab : slabs) {
    const bool is_beside = std::ranges::any_of(slab.edges, [&](const Linear& edge) {
      return std::ranges::all_of(base.outline, [&](const Vec2& corner) {
        return edge({corner, 0}) < -bridge;
      });
    });
    if (!is_beside) slabs_.push_back(&slab);
  }
  only_gap_.reset();
  if (slabs_.size() != 1 || !is_under_whole_base(*slabs_[0])) return;
  only_gap_ = -infinity;
  for (const Polygon& piece : base.pieces) {
    only_gap_ = std::max(*only_gap_, piece.range(slabs_[0]->clearance).second);
  }
}

bool SupportGauge::is_within(double gap) {
  if (only_gap_) return *only_gap_ <= gap;
  if (rests_on_one_slab(gap)) return true;
  if (has_corner_in_the_air(gap)) return false;
  stack_ = slabs_;
  return std::ranges::all_of(base_->pieces,
                             [&](const Polygon& piece) { return is_covered(piece, 0, gap); });
}

double SupportGauge::least_gap(double low, double high) {
  if (only_gap_) return std::max(low, *only_gap_);
  // Unless slabs lie over each other, the answer is at a corner of a piece's part over a slab.
  double widest = low;
  for (const Slab* slab : slabs_) {
    for (Polygon part : base_->pieces) {
      if (slab->clip(part, 0)) widest = std::max(widest, part.range(slab->clearance).second);
    }
  }
  if (widest == low) return low;
  if (widest <= high && !is_within(widest - 10 * bridge)) return widest;
  while (high - low > precision) {
    const double middle = (low + high) / 2;
    (is_within(middle) ? high : low) = middle;
  }
  return high;
}

bool SupportGauge::is_under_whole_base(const Slab& slab) const {
  return slab.spans_candidate || std::ranges::all_of(base_->outline, [&](const Vec2& corner) {
           const Vec3 point(corner, 0);
           return slab.edges[0](point) >= 0 && slab.edges[1](point) >= 0 &&
                  slab.edges[2](point) >= 0;
         });
}

bool SupportGauge::rests_on_one_slab(double gap) const {
  return std::ranges::any_of(slabs_, [&](const Slab* slab) {
    return is_under_whole_base(*slab) &&
           std::ranges::all_of(base_->outline, [&](const Vec2& corner) {
             return slab->clearance({corner, base_->rise}) <= gap;
           });
  });
}

// Which is how most bases fail, and needs no clipping to see.
bool SupportGauge::has_corner_in_the_air(double gap) const {
  constexpr std::size_t most_pieces = 4;
  const std::size_t stride = base_->pieces.size() / most_pieces + 1;
  for (std::size_t piece = 0; piece < base_->pieces.size(); piece += stride) {
    for (const Vec3& corner : base_->pieces[piece]) {
      const auto bears = [&](const Slab* slab) {
        return slab->clearance(corner) <= gap + precision &&
               std::ranges::all_of(slab->edges,
                                   [&](const Linear& edge) { return edge(corner) >= -2 * bridge; });
      };
      if (std::ranges::none_of(slabs_, bears)) return true;
    }
  }
  return false;
}

// Takes away what one slab covers, and asks the same of each convex piece that is left.
bool SupportGauge::is_covered(const Polygon& piece, std::size_t first, double gap) {
  if (piece.size() > Polygon::capacity - 6) {
    const std::size_t half = piece.size() / 2;
    Polygon second(piece.corners().subspan(half));
    second.add(piece[0]);
    return is_covered(Polygon(piece.corners().first(half + 1)), first, gap) &&
           is_covered(second, first, gap);
  }
  const std::size_t end = stack_.size();
  const Bounds extent = bounds_of(piece.corners()).grown(bridge);
  for (std::size_t i = first; i < end; ++i) {
    if (overlaps_in_plan(stack_[i]->extent, extent)) stack_.push_back(stack_[i]);
  }

  bool covered = false;
  while (stack_.size() > end) {
    // A slab from the middle of the list tends to split the piece evenly.
    std::swap(stack_[(end + stack_.size()) / 2], stack_.back());
    const Slab& slab = *stack_.back();
    stack_.pop_back();
    Polygon rest = piece;
    if (!slab.clip(rest, bridge) || !rest.clip(at_most_gap(slab, gap))) continue;

    rest = piece;
    const std::array sides{slab.edges[0] + bridge, slab.edges[1] + bridge, slab.edges[2] + bridge,
                           at_most_gap(slab, gap)};
    covered = std::ranges::all_of(sides, [&](const Linear& side) {
      if (rest.range(side).first >= 0) return true;
      Polygon outside = rest;
      outside.clip(-side);
      rest.clip(side);
      return is_covered(outside, end, gap);
    });
    break;
  }
  stack_.resize(end);
  return covered;
}

}  // namespace populace::spawn
