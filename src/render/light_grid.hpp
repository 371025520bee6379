#pragma once

#include <span>
#include <vector>

#include "render/wide.hpp"

namespace populace::render {

/// Light that changes slowly over a surface and takes many rays to measure. It is known at nodes
/// across the image, where it can be smoothed without blurring textures or outlines.
struct LightGrid {
  struct Node {
    /// The normal, then its product with the position. Zero where nothing is seen.
    Float4 plane;
    Float4 position;  ///< Then the width of a pixel there, in metres.
  };

  /// For eight points.
  struct Value {
    /// Light from all around on matt white, then the share of the open sky's to add to it.
    Gathered ambient{{}, wide(1)};
    WideTriple mirrored{};  ///< The light that a glossy surface reflects, in place of the former.
    WideTriple unshaded = wide(all(1));  ///< The share of the soft lights that gets through.
  };

  int width = 0;  ///< A multiple of 4, as is the height.
  int height = 0;
  int step = 1;  ///< Pixels from one node to the next.
  std::vector<Node> nodes;
  /// As in Value. Each is empty where it was not measured.
  std::vector<Float4> ambient, mirrored, unshaded;

  /// For surfaces seen at points of the image, from the nodes around that lie on them too.
  [[nodiscard]] Value at(Wide x, Wide y, const WideTriple& position, const WideTriple& normal,
                         Wide pixel_width) const;

  /// Removes the noise from one of the measures, by a filter that doubles its reach each pass,
  /// of which there are at most five.
  /// Differences below `grain` are taken for noise even where a few neighbours happen to agree.
  /// `pass_limits`, if given, holds the most passes for each node.
  void smooth(std::vector<Float4>& values, int passes, float grain,
              std::span<const std::uint8_t> pass_limits = {}) const;
};

/// Near 1 where a node's plane is that of the surface, and else small, but least for those that
/// are furthest from it. `strictness` is 1 over the gap that is tolerated.
inline Wide likeness(const Gathered& plane, const WideTriple& position, const WideTriple& normal,
                     Wide strictness) {
  const Wide gap = (dot(plane.three, position) - plane.fourth) * strictness;
  const Wide apart = 1 + min(gap * gap, wide(1e6F));
  Wide facing = max(dot(plane.three, normal), wide(0.3F));
  facing *= facing;
  facing *= facing;
  return facing * facing / (apart * apart);
}

inline LightGrid::Value LightGrid::at(Wide x, Wide y, const WideTriple& position,
                                      const WideTriple& normal, Wide pixel_width) const {
  const auto place = [&](Wide pixel, int count) {
    return clamp((pixel + 0.5F) * wide(1 / static_cast<float>(step)) - 0.5F, 0,
                 static_cast<float>(count - 1) * 0.999999F);
  };
  const Wide across = place(x, width), down = place(y, height);
  const WideIntegers column = truncate(across), row = truncate(down);
  const Wide right = across - to_lanes(column), lower = down - to_lanes(row);
  const auto corners =
      std::bit_cast<std::array<std::uint32_t, wide_count>>(row * wide_integers(width) + column);
  const std::array offsets{0, 1, width, width + 1};
  const Wide strictness = 1 / (pixel_width * wide(static_cast<float>(step)));
  const auto weigh = [&](int corner, Wide share) {
    const Node* from = &nodes[offsets[corner]];
    const Gathered plane = gather([&](int lane) { return from[corners[lane]].plane; });
    return (share + 0.01F) * likeness(plane, position, normal, strictness);
  };
  const Wide weights[] = {weigh(0, (1 - right) * (1 - lower)), weigh(1, right * (1 - lower)),
                          weigh(2, (1 - right) * lower), weigh(3, right * lower)};
  const Wide scale = 1 / (weights[0] + weights[1] + weights[2] + weights[3]);
  const auto blend = [&](const std::vector<Float4>& values) {
    Gathered total{};
    for (int corner = 0; corner < 4; ++corner) {
      const Float4* from = &values[offsets[corner]];
      const Gathered value = gather([&](int lane) { return from[corners[lane]]; });
      total = {total.three + value.three * weights[corner],
               total.fourth + value.fourth * weights[corner]};
    }
    return Gathered{total.three * scale, total.fourth * scale};
  };

  Value value;
  if (!ambient.empty()) value.ambient = blend(ambient);
  value.mirrored = mirrored.empty() ? value.ambient.three : blend(mirrored).three;
  if (!unshaded.empty()) value.unshaded = blend(unshaded).three;
  return value;
}

}  // namespace populace::render
