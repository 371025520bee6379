#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "populace/error.hpp"

namespace populace::imagine {

struct Address {
  /// Takes http[s]://HOST[:PORT][/PATH]. Throws InputError, which repeats no password or query.
  static Address parse(std::string_view url);

  /// The host and any port, as a URL spells them.
  [[nodiscard]] std::string authority() const;
  /// The URL, with no slash at its end.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_loopback() const;

  bool is_secure = false;
  std::string host;  ///< Without the brackets of an IPv6 address.
  std::uint16_t port = 80;
  std::string path;  ///< Empty, or with a slash at its start and none at its end.
};

/// Where images come from, and how patiently they are asked for.
struct Server {
  Address address;
  std::string key{};  ///< Empty for none. It goes in a header of each request, and nowhere else.
  std::chrono::milliseconds timeout = std::chrono::minutes(10);  ///< For one whole attempt.
  unsigned retries = 3;  ///< Further attempts at an image, after a fault that may pass.
  std::chrono::milliseconds first_pause = std::chrono::seconds(1);  ///< It doubles each time.
};

/// The key in the environment's variable of that name. Throws InputError, which repeats neither.
std::string read_key(const std::string& variable);

}  // namespace populace::imagine
