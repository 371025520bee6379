#include "render/light_grid.hpp"

#include "render/embree.hpp"
#include "render/large_lists.hpp"

namespace populace::render {
namespace {

/// Of the nodes' values. Each list has a margin at both ends, so that eight neighbours can be read
/// at once even where some of them are off the grid.
struct Brightness {
  static constexpr int margin = 32;

  void make_room(std::size_t count) {
    fill_large(means, count + 2 * std::size_t{margin});
    fill_large(variances, means.size());
  }

  std::vector<float> means, variances;
};

/// One pass of Schied and others' "Spatiotemporal Variance-Guided Filtering", 2017, without time.
/// The first goes by shape alone, and finds how noisy each node is. Later ones also keep
/// differences that noise does not explain, such as the edges of shadows.
struct SmoothingPass {
  const LightGrid& grid;
  const std::vector<Float4>& values;
  const Brightness& brightness;
  std::vector<Float4>& next_values;
  Brightness& next_brightness;
  std::span<const std::uint8_t> pass_limits;
  int pass;
  float grain;

  POPULACE_HOT void smooth_row(int y) const {
    for (int x = 0; x < grid.width; x += wide_count) smooth_eight(x, y);
  }

 private:
  /// From the node (x, y) on. Those beyond the row's ends repeat these.
  [[nodiscard]] Gathered eight(int x, int y, const auto& of_node) const {
    const int row = y * grid.width;
    if (x >= 0 && x + wide_count <= grid.width) {
      return gather([&](int lane) { return of_node(std::ptrdiff_t{row + x} + lane); });
    }
    return gather([&](int lane) { return of_node(row + std::clamp(x + lane, 0, grid.width - 1)); });
  }

  void smooth_eight(int x, int y) const {
    const int stride = 1 << pass;
    const auto value_of = [&](std::ptrdiff_t node) { return values[node]; };
    const auto plane_of = [&](std::ptrdiff_t node) { return grid.nodes[node].plane; };
    const auto [position, pixel_width] =
        eight(x, y, [&](std::ptrdiff_t node) { return grid.nodes[node].position; });
    const WideTriple normal = eight(x, y, plane_of).three;
    const Wide strictness = 1 / (pixel_width * wide(0.4F * static_cast<float>(grid.step * stride)));
    const int own = y * grid.width + x;
    const float* means = &brightness.means[Brightness::margin + own];
    const float* variances = &brightness.variances[Brightness::margin + own];
    const auto mean = load<Wide>(means), own_variance = load<Wide>(variances);
    const Wide noise = 12 * own_variance + 1e-4F * mean * mean + wide(grain * grain + 1e-12F);

    Gathered total = eight(x, y, value_of);
    Wide weights = wide(1), squared_weights = weights, first_moment{}, second_moment{};
    Wide variance = own_variance;
    // Halves cancel the pattern that the rays' order leaves, which repeats every 2 and 4 nodes.
    const float beside = stride <= 2 ? 0.5F : 0.8F;
    for (int down = -stride; down <= stride; down += stride) {
      if (y + down < 0 || y + down >= grid.height) continue;
      for (int right = -stride; right <= stride; right += down == 0 ? 2 * stride : stride) {
        const int offset = down * grid.width + right;
        const Wide difference = load<Wide>(means + offset) - mean;
        const auto theirs = load<Wide>(variances + offset);
        Wide weight = wide(down != 0 && right != 0 ? beside * beside : beside) *
                      likeness(eight(x + right, y + down, plane_of), position, normal, strictness);
        // Both nodes' noise counts, or one whose few rays all found nothing would stay black.
        if (stride > 1)
          weight /= 1 + min(difference * difference / (noise + 12 * theirs), wide(1e4F));
        const WideIntegers columns =
            wide_integers(x + right) + WideIntegers{0, 1, 2, 3, 4, 5, 6, 7};
        weight = select((columns >= 0) & (columns < wide_integers(grid.width)) & (weight > 1e-3F),
                        weight, wide(0));
        const Gathered value = eight(x + right, y + down, value_of);
        total = {total.three + value.three * weight, total.fourth + value.fourth * weight};
        weights += weight;
        squared_weights += weight * weight;
        first_moment += weight * difference;
        second_moment += weight * difference * difference;
        variance += weight * weight * theirs;
      }
    }

    const Wide share = 1 / weights;
    const Wide shift = first_moment * share;
    const Wide spread = max(second_moment * share - shift * shift, wide(0));
    const Wide left = (stride > 1 ? variance : spread * squared_weights) * share * share;
    for (int lane = 0; lane < std::min(wide_count, grid.width - x); ++lane) {
      const int node = own + lane;
      const bool stays =
          pixel_width[lane] == 0 || (!pass_limits.empty() && pass >= pass_limits[node]);
      next_values[node] =
          stays ? values[node]
                : with_fourth(total.three.lane(lane), total.fourth[lane]) * share[lane];
      next_brightness.means[Brightness::margin + node] =
          stays ? means[lane] : means[lane] + shift[lane];
      next_brightness.variances[Brightness::margin + node] = stays ? variances[lane] : left[lane];
    }
  }
};

}  // namespace

void LightGrid::smooth(std::vector<Float4>& values, int passes, float grain,
                       std::span<const std::uint8_t> pass_limits) const {
  if (values.empty()) return;
  Brightness brightness, next_brightness;
  std::vector<Float4> next_values;
  share_out(2, [&](std::size_t half) {
    (half == 0 ? brightness : next_brightness).make_room(values.size());
    if (half == 0) std::ranges::transform(values, &brightness.means[Brightness::margin], sum);
    if (half == 1) fill_large(next_values, values.size());
  });
  for (int pass = 0; pass < passes; ++pass) {
    const SmoothingPass smoothing{*this,           values,      brightness, next_values,
                                  next_brightness, pass_limits, pass,       grain / (1 << pass)};
    share_out(height, [&](std::size_t y) { smoothing.smooth_row(static_cast<int>(y)); });
    values.swap(next_values);
    std::swap(brightness, next_brightness);
  }
}

}  // namespace populace::render
