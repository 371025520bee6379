#pragma once

#include "imagine/http.hpp"
#include "imagine/image.hpp"

// What comes back from a server.
namespace populace::imagine {

/// In bytes: room for an uncompressed image of 16-bit channels in base64, and its settings.
std::size_t largest_reply(const Sampling& sampling);

/// The one image that was asked for. Throws Failure, with the server's own words where it has any:
/// cut short, safe to print, and without `key`.
Image read_reply(const Reply& reply, const Sampling& sampling, std::uint64_t seed,
                 std::string_view key);

}  // namespace populace::imagine
