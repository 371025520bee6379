#pragma once

#include <atomic>

#include "render/texture_cache.hpp"

namespace populace::render {

/// Takes the mean of a texture over the footprint of a pixel.
struct Brush {
  const Wrap* wrap = nullptr;  ///< Null where there is no texture.
  const TextureLevel* fine = nullptr;
  const TextureLevel* coarse = nullptr;  ///< Null if it has no share.
  int coarse_share = 0;                  ///< In 256ths.
  int taps = 1;
  Float4 stride{};  ///< From one tap to the next.

  explicit operator bool() const { return wrap != nullptr; }

  /// Channels as they are stored, from 0 to 1, at eight points.
  [[nodiscard]] WideTriple operator()(Wide u, Wide v) const {
    Texels mean;
    Float4 offset = stride * (-0.5F * static_cast<float>(taps - 1));
    for (int tap = 1; tap <= taps; ++tap, offset += stride) {
      const Wide across = (*wrap)(u + wide(offset[0]), 0);
      const Wide down = (*wrap)(v + wide(offset[1]), 1);
      Texels value = fine->colors(across, down);
      if (coarse != nullptr) {
        value = value.toward(coarse->colors(across, down), wide_integers(coarse_share));
      }
      mean = tap == 1 ? value : mean.toward(value, wide_integers(256 / tap));
    }
    return mean.shares();
  }
};

/// Gives one frame the brushes of one texture, and holds on to the sizes of it that they need.
/// Any number of threads may use it at once.
class Sampler {
 public:
  Sampler(TextureCache& cache, const Texture& texture, TextureUse use)
      : cache_(cache), texture_(texture), use_(use), wrap_(texture) {}

  /// `footprint` is how u and v change to the next pixel across, then down. A long footprint is
  /// covered by up to `most_taps` round ones.
  [[nodiscard]] Brush sharp(Float4 footprint, int most_taps) const;
  /// Of a small copy, for light that has bounced.
  [[nodiscard]] Brush blurred() const;

 private:
  /// False for an image that cannot be decoded.
  [[nodiscard]] bool open() const {
    if (!is_open_.load(std::memory_order_acquire)) fetch(most_texture_levels - 1);
    return level_count_ > 0;
  }

  [[nodiscard]] const TextureLevel& level(int index) const {
    const TextureLevel* ready = levels_[index].load(std::memory_order_acquire);
    return ready != nullptr ? *ready : *fetch(index);
  }
  const TextureLevel* fetch(int index) const;

  TextureCache& cache_;
  Texture texture_;
  TextureUse use_;
  Wrap wrap_;
  mutable std::mutex mutex_;
  mutable std::atomic<bool> is_open_ = false;
  mutable int level_count_ = 0;
  mutable Float4 full_size_{};
  mutable std::array<std::atomic<const TextureLevel*>, most_texture_levels> levels_{};
  mutable std::array<std::shared_ptr<const TextureLevel>, most_texture_levels> held_;
};

}  // namespace populace::render
