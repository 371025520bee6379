#pragma once

#include <array>
#include <string>
#include <string_view>

#include "imagine/failure.hpp"
#include "imagine/request.hpp"

namespace populace::imagine {

inline constexpr std::array<std::string_view, 2> image_extensions{".png", ".jpg"};

/// A file as the server made it.
struct Image {
  std::string bytes;
  std::string_view extension;  ///< One of `image_extensions`.
};

struct DamagedImage : Failure {
  DamagedImage() : Failure("the image is damaged or cut short") {}
};

/// Throws Failure unless `bytes` are a whole PNG or JPEG file of the size asked for.
Image check_image(std::string bytes, const Sampling& sampling);

}  // namespace populace::imagine
