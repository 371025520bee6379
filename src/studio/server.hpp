#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "core/files.hpp"
#include "studio/routes.hpp"

namespace populace::studio {

inline constexpr std::uint64_t largest_request = 8 * mebibyte;

/// A secret of 128 random bits, in hexadecimal.
std::string make_token();

/// Answers on 127.0.0.1 until the process ends. Only requests that carry `token` in their query,
/// and that name this server as their Host and Origin, reach `routes`. Without `port` any free one
/// is taken. `announce` gets the page's address once it can be opened. Throws RunError.
void serve(const Routes& routes, const std::string& token, std::optional<std::uint16_t> port,
           const std::function<void(const std::string& address)>& announce);

}  // namespace populace::studio
