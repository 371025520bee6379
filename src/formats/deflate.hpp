#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace populace::formats {

/// Appends one piece of a deflate stream (RFC 1951). Pieces are made apart and joined as they are,
/// which libdeflate does not offer. It codes single bytes and runs of zeros alone: quick, and all
/// that an image's filtered rows need. `bytes` must not be empty, and must be fewer than 2^32.
void append_deflated(std::string& out, std::span<const std::uint8_t> bytes, bool is_last);

}  // namespace populace::formats
