#pragma once

#include <bit>

#include "render/wide.hpp"

namespace populace::render {

/// Eight texels, with each channel in 16 bits so that they are blended in whole numbers.
class Texels {
 public:
  Texels() = default;
  /// Each of `packed` holds red, green, blue and alpha, from its lowest byte up.
  explicit Texels(WideIntegers packed)
      : red_blue_(std::bit_cast<Words>(packed) & 255),
        green_alpha_(std::bit_cast<Words>(packed) >> 8) {}

  /// `shares` are 256ths of the way to `other`.
  [[nodiscard]] Texels toward(const Texels& other, WideIntegers shares) const {
    const auto share = std::bit_cast<Words>(shares | shares << 16);
    const auto mix = [&](Words from, Words to) {
      return (from * (256 - share) + to * share + 128) >> 8;
    };
    return {mix(red_blue_, other.red_blue_), mix(green_alpha_, other.green_alpha_)};
  }

  /// Red, green and blue, from 0 to 1.
  [[nodiscard]] WideTriple shares() const {
    const auto red_blue = std::bit_cast<WideIntegers>(red_blue_);
    const auto green = std::bit_cast<WideIntegers>(green_alpha_) & 255;
    return WideTriple{to_lanes(red_blue & 255), to_lanes(green), to_lanes(red_blue >> 16)} *
           wide(1.0F / 255);
  }

 private:
  using Words = std::uint16_t __attribute__((vector_size(32)));

  Texels(Words red_blue, Words green_alpha) : red_blue_(red_blue), green_alpha_(green_alpha) {}

  Words red_blue_{}, green_alpha_{};
};

}  // namespace populace::render
