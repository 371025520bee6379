#include "geometry/path.hpp"

namespace populace {
namespace {

/// Bounds the table of lengths, for a path of thousands of long segments.
constexpr double most_steps = 8e6;

/// The curve's derivative by its centripetal parameter, where the chord `in` meets the chord `out`.
Vec3 velocity(const Vec3& in, const Vec3& out) {
  const double before = std::sqrt(glm::length(in)), after = std::sqrt(glm::length(out));
  return in / before + out / after - (in + out) / (before + after);
}

}  // namespace

Path::Path(std::span<const Vec3> points, bool smooth, bool closed) {
  const std::size_t count = closed ? points.size() : points.size() - 1;
  const double finest = std::clamp(most_steps / static_cast<double>(count), 32.0, 4096.0);
  const auto chord_of = [&](std::size_t i) {
    return points[(i + 1) % points.size()] - points[i % points.size()];
  };
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 chord = chord_of(i);
    Segment segment{points[i], chord, Vec3(0), Vec3(0), lengths_.size() - 1, 1};
    if (smooth) {
      const double span = std::sqrt(glm::length(chord));
      const Vec3 before = closed || i > 0 ? chord_of((i + count - 1) % count) : chord;
      const Vec3 after = closed || i + 1 < count ? chord_of(i + 1) : chord;
      const Vec3 leaving = velocity(before, chord) * span, arriving = velocity(chord, after) * span;
      segment.linear = leaving;
      segment.square = chord * 3.0 - leaving * 2.0 - arriving;
      segment.cubic = leaving + arriving - chord * 2.0;
      // The error in length falls with the square of the steps: this keeps it below a millimetre.
      segment.steps = static_cast<std::size_t>(std::clamp(64 * span, 32.0, finest));
    }
    const auto steps = static_cast<double>(segment.steps);
    for (std::size_t step = 0; step < segment.steps; ++step) {
      const auto from = static_cast<double>(step);
      lengths_.push_back(length() + glm::distance(segment.offset(from / steps),
                                                  segment.offset((from + 1) / steps)));
    }
    segments_.push_back(segment);
  }
}

Path::Station Path::at(double distance) const {
  const auto step = static_cast<std::size_t>(
      std::upper_bound(lengths_.begin() + 1, lengths_.end() - 1, distance) - lengths_.begin() - 1);
  const Segment& segment =
      *(std::ranges::upper_bound(segments_, step, {}, &Segment::first_step) - 1);
  const double stride = lengths_[step + 1] - lengths_[step];
  const double share = stride > 0 ? (distance - lengths_[step]) / stride : 0;
  const double t =
      (static_cast<double>(step - segment.first_step) + share) / static_cast<double>(segment.steps);

  Vec2 direction = plan((segment.cubic * (3 * t) + segment.square * 2.0) * t + segment.linear);
  // A path that doubles back stands still at its turn.
  if (glm::length(direction) < 1e-9) direction = plan(segment.offset(1));
  return {segment.start + segment.offset(t), glm::normalize(direction)};
}

}  // namespace populace
