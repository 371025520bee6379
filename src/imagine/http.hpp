#pragma once

#include <functional>
#include <string>

#include "imagine/failure.hpp"
#include "imagine/server.hpp"

namespace populace::imagine {

/// Asked about 50 times a second, on the caller's thread, while anything is waited for.
using IsCancelled = std::function<bool()>;
inline constexpr std::chrono::milliseconds cancel_interval{20};

/// Thrown once IsCancelled says so.
struct Cancelled {};

struct Reply {
  int status = 0;
  std::string body{};
  std::string location{};     ///< The header, or empty.
  std::string retry_after{};  ///< Likewise.
};

/// Sends `json` to `path`, and follows no redirect. Throws Failure unless a whole reply of at most
/// `limit` bytes comes in the server's time, and Cancelled.
Reply post(const Server& server, const std::string& path, const std::string& json,
           std::size_t limit, const IsCancelled& is_cancelled);

}  // namespace populace::imagine
