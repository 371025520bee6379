#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "geometry/mesh.hpp"
#include "render/texels.hpp"

namespace populace::render {

/// Longer sides are reduced to this.
inline constexpr int longest_texture_side = 4096;
inline constexpr int most_texture_levels = 13;

/// What a texture's numbers mean, which decides how they are averaged.
enum class TextureUse : std::uint8_t {
  color,          ///< sRGB.
  cut_out_color,  ///< sRGB, to which the texels that are cut away add nothing.
  numbers,
  alpha,  ///< Kept at full size alone, so that a hole is the same from any distance.
};

/// Brings texture coordinates into the unit square.
class Wrap {
 public:
  Wrap() = default;
  explicit Wrap(const Texture& texture);

  /// `uv` holds u, v, u, v.
  [[nodiscard]] Float4 operator()(Float4 uv) const {
    uv = clamp(uv, -1e9F, 1e9F) * periods_;
    Float4 whole = to_lanes(truncate(uv));
    whole += to_lanes(whole > uv);
    const Float4 part = uv - whole;
    return clamp(repeats_ ? part : mirrors_ ? 1 - abs(2 * part - 1) : uv, 0, 1);
  }

  /// Eight coordinates along u, which is axis 0, or along v.
  [[nodiscard]] Wide operator()(Wide along, int axis) const {
    if (repeats_[axis] == 0 && mirrors_[axis] == 0) return clamp(along, 0, 1);
    const auto part_of = [](Wide value) {
      value = clamp(value, -1e9F, 1e9F);
      const Wide part = value - to_lanes(truncate(value));
      return part < 0 ? part + 1 : part;
    };
    return repeats_[axis] != 0 ? part_of(along) : 1 - abs(2 * part_of(0.5F * along) - 1);
  }

 private:
  Integers repeats_{}, mirrors_{};
  Float4 periods_{};
};

/// A texture at one size, inside a border of the texels that its wrap modes put there.
struct TextureLevel {
  int width = 0;
  int height = 0;
  Float4 size{};                    ///< Width, height, width, height.
  std::vector<std::uint8_t> bytes;  ///< Four a texel, or one for TextureUse::alpha.
  std::uint8_t least_alpha = 255;   ///< For TextureUse::alpha.

  /// Blended between the texels around eight wrapped points.
  [[nodiscard]] Texels colors(Wide u, Wide v) const {
    // In 256ths of a texel, from the middle of the border's.
    const WideIntegers x = truncate(u * wide(size[0] * 256) + 128.5F);
    const WideIntegers y = truncate(v * wide(size[1] * 256) + 128.5F);
    const auto corners = std::bit_cast<std::array<std::uint32_t, wide_count>>(
        (y >> 8) * wide_integers(width + 2) + (x >> 8));
    // The eight are mostly two rows of four pixels, and the next ones lie further along those.
    for (const int last : {3, 7}) {
      const std::size_t ahead = 4L * (corners[last] + 2 * (corners[last] - corners[last - 3]));
      for (const std::size_t at : {ahead, ahead + 4L * (width + 2)}) {
        __builtin_prefetch(&bytes[at < bytes.size() ? at : 0]);
      }
    }
    const auto along_row = [&](const std::uint8_t* row) {
      using Pairs = double __attribute__((vector_size(16)));
      const auto pairs = [&](int lane) {
        return std::bit_cast<Lanes>(Pairs{load<double>(row + 4L * corners[lane]),
                                          load<double>(row + 4L * corners[lane + 1])});
      };
      const Wide low = join(pairs(0), pairs(4)), high = join(pairs(2), pairs(6));
      const Wide left = __builtin_shufflevector(low, high, 0, 2, 8, 10, 4, 6, 12, 14);
      const Wide right = __builtin_shufflevector(low, high, 1, 3, 9, 11, 5, 7, 13, 15);
      return Texels(std::bit_cast<WideIntegers>(left))
          .toward(Texels(std::bit_cast<WideIntegers>(right)), x & 255);
    };
    return along_row(bytes.data()).toward(along_row(&bytes[4L * (width + 2)]), y & 255);
  }

  /// From 0 to 255, blended between the texels around wrapped `uv`.
  [[nodiscard]] float alpha(Float4 uv) const {
    const Float4 place = uv * size + 0.5F;
    const Integers corner = truncate(place);
    const Float4 share = place - to_lanes(corner);
    const std::uint8_t* above = &bytes[corner[1] * (width + 2) + corner[0]];
    const std::uint8_t* below = above + width + 2;
    const Lanes weights = abs(Lanes{1, 0, 1, 0} - share[0]) * abs(Lanes{1, 1, 0, 0} - share[1]);
    // Relative to one of them, so that even alpha stays exact.
    const int base = above[0];
    return static_cast<float>(base) +
           dot(to_lanes(Integers{above[0], above[1], below[0], below[1]} - base), weights);
  }
};

/// From the full size, halving down to one texel. Empty for an image that cannot be decoded.
std::vector<std::shared_ptr<const TextureLevel>> make_levels(const Texture& texture,
                                                             TextureUse use);

}  // namespace populace::render
