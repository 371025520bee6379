#pragma once

#include <array>
#include <optional>
#include <vector>

#include "bodies/figure.hpp"
#include "core/random.hpp"

namespace populace::bodies {

/// A blend of two vertices' weights, with `share` of the second.
Weights mix_weights(const Weights& first, const Weights& second, double share);

/// Cloth that hangs loosely round the trunk and over the shoulders of a figure at rest, outside all
/// its clothes. It is a grid of points on rays from the trunk's axis: level rays up to the chest,
/// and above that a fan. Column 0 is at the front, and the next ones are to the figure's left.
class TrunkWrap {
 public:
  /// Of the level rows, from the hem up. Level 0 is at the hip joints and 1 at the shoulders'.
  static constexpr std::array levels = {0.12, 0.14, 0.19, 0.24, 0.29, 0.34, 0.39,
                                        0.44, 0.49, 0.54, 0.6,  0.66, 0.72};
  static constexpr int level_rows = levels.size();
  static constexpr int rows = level_rows + 13;
  static constexpr int columns = 44;

  /// `folds` shapes the folds.
  TrunkWrap(const Figure& figure, Random folds);

  [[nodiscard]] static int node(int row, int column) {
    return row * columns + (column + columns) % columns;
  }
  [[nodiscard]] Vec3 point(int row, int column) const;
  /// Those of the clothes beneath.
  [[nodiscard]] const Weights& weights(int node) const { return weights_[node]; }

  /// Half the distance between the shoulder joints, and their height above the hips'.
  [[nodiscard]] double half_span() const { return shoulder_.x; }
  [[nodiscard]] double height() const { return shoulder_.z - hip_z_; }
  [[nodiscard]] double level_of(const Vec3& point) const { return (point.z - hip_z_) / height(); }
  /// How far it stands off the clothes, at least.
  [[nodiscard]] double ease() const { return 0.018 * height(); }

  /// Presses the clothes in, and lifts the hair out, where the cloth is kept, and makes sleeves
  /// follow it there. `margins` gives each node's distance inside the cloth's edge, which is
  /// negative where it is cut away. `figure` must be as it was when the wrap was made.
  void make_room(Figure& figure, const std::vector<double>& margins) const;

 private:
  struct Ray {
    Vec3 origin;
    Vec3 direction;
  };

  /// Where a ray leaves the outermost triangle of the trunk.
  struct Exit {
    double radius = 0;  ///< 0 for none.
    std::array<std::uint32_t, 3> corners{};
    Vec2 shares{0};  ///< Of the second and third corners.
  };

  [[nodiscard]] Ray ray(int row, int column) const;
  [[nodiscard]] Vec3 origin_for(const Vec3& point) const;
  /// Finds `places_`.
  void locate(const Figure& figure);
  void measure(const Figure& figure);
  void meet(const Figure& figure, const std::array<std::uint32_t, 3>& corners,
            std::array<Vec2, 3> places, std::vector<Exit>* exits);
  void take_weights(const Figure& figure, const std::vector<Exit>& exits);
  void blur_weights();
  void drape(Random folds);

  Vec3 shoulder_;
  double hip_z_;
  Vec3 centre_{0};  ///< Of the fan.
  std::vector<double> radii_;
  std::vector<Weights> weights_;
  // By vertex of the figure.
  std::vector<std::uint8_t> is_hair_;
  std::vector<double> on_head_, on_arm_;
  /// The column and row, with their fractions, of the ray through it. None for one that is far from
  /// the cloth: below the hips, or on the head.
  std::vector<std::optional<Vec2>> places_;
};

}  // namespace populace::bodies
