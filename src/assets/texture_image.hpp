#pragma once

#include "geometry/mesh.hpp"
#include "populace/error.hpp"

namespace populace {

/// PNG and JPEG as they are; BMP, TGA, GIF and PSD as PNG. Throws InputError at `where` for any
/// other file, one that is cut short, and one that is too large to convert.
EncodedImage as_png_or_jpeg(std::string bytes, const Location& where);

/// Throws InputError at `where` unless the header is of a kind and size that can be decoded.
void require_decodable(const EncodedImage& image, const Location& where);

}  // namespace populace
