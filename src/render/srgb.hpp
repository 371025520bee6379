#pragma once

#include <array>
#include <cstdint>

#include "render/wide.hpp"

namespace populace::render {

/// Converts between light and sRGB by tables.
class Srgb {
 public:
  Srgb();

  /// `bytes` run from 0 to 255.
  [[nodiscard]] Float4 to_linear(Integers bytes) const {
    return Float4{linear_[bytes[0]], linear_[bytes[1]], linear_[bytes[2]], 0};
  }

  /// From shares of white, by a polynomial that errs by less than a twentieth of a byte.
  [[nodiscard]] static WideTriple to_linear(const WideTriple& shares) {
    const auto of = [](Wide x) {
      const Wide squared = x * x;
      const Wide curve =
          (0.000966527F + 0.03146392F * x) +
          squared * ((0.52902796F + 0.63898017F * x) + squared * (0.07263153F * x - 0.27307011F));
      return x <= 0.04045F ? x * (1 / 12.92F) : curve;
    };
    return {of(shares.x), of(shares.y), of(shares.z)};
  }

  /// Writes the red, green and blue of eight colours in turn.
  void to_bytes(const WideTriple& linear, std::uint8_t* out) const {
    const auto indices = [](Wide light) {
      return std::bit_cast<std::array<std::int32_t, wide_count>>(
          truncate(sqrt(clamp(light, 0, 1)) * float{last_root} + 0.5F));
    };
    const auto red = indices(linear.x), green = indices(linear.y), blue = indices(linear.z);
    for (int lane = 0; lane < wide_count; ++lane) {
      *out++ = bytes_[red[lane]];
      *out++ = bytes_[green[lane]];
      *out++ = bytes_[blue[lane]];
    }
  }

  /// Light beyond 0 and 1 is clipped.
  [[nodiscard]] std::array<std::uint8_t, 3> to_bytes(Float4 linear) const {
    const Integers index = truncate(sqrt(clamp(linear, 0, 1)) * last_root + 0.5F);
    return {bytes_[index[0]], bytes_[index[1]], bytes_[index[2]]};
  }

 private:
  static constexpr int last_root = 4095;

  std::array<float, 256> linear_{};
  std::array<std::uint8_t, last_root + 1> bytes_{};  ///< By the square root of the light.
};

extern const Srgb srgb;

}  // namespace populace::render
