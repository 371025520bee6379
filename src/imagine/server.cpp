#include "imagine/server.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include <arpa/inet.h>
#include <fmt/core.h>

#include "core/text.hpp"

namespace populace::imagine {
namespace {

constexpr std::size_t absent = std::string_view::npos;

bool is_visible_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return letter > ' ' && letter < 0x7F; });
}

bool is_ipv6(const std::string& host) {
  in6_addr parsed{};
  return inet_pton(AF_INET6, host.c_str(), &parsed) == 1;
}

bool is_host_name(std::string_view host) {
  return !host.empty() &&
         host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") == absent;
}

}  // namespace

Address Address::parse(std::string_view url) {
  if (url.find_first_of("@?#") != absent) {
    throw InputError(
        "the server's address cannot hold an @, a ? or a #; give a key through the environment");
  }
  const auto require = [&](bool holds, std::string_view fix) {
    if (!holds) throw InputError(fmt::format("{} is not a server's address; {}", quote(url), fix));
  };
  const std::size_t mark = url.find("://");
  const std::string scheme = ascii_lower(url.substr(0, mark));
  require(mark != absent && (scheme == "http" || scheme == "https"),
          "start it with http:// or https://, as in http://127.0.0.1:1234");
  require(is_visible_ascii(url), "write spaces and accents as in a link, such as %20");

  Address address;
  address.is_secure = scheme == "https";
  address.port = address.is_secure ? 443 : 80;
  const std::string_view rest = url.substr(mark + 3);
  std::string_view host = rest.substr(0, rest.find('/'));
  address.path = rest.substr(host.size());
  address.path.erase(address.path.find_last_not_of('/') + 1);
  if (const std::size_t colon = host.rfind(':'); colon != absent && !host.ends_with(']')) {
    const auto [end, error] = std::from_chars(host.begin() + colon + 1, host.end(), address.port);
    require(error == std::errc() && end == host.end() && address.port != 0,
            "its port must be a number from 1 to 65535");
    host = host.substr(0, colon);
  }
  const bool is_bracketed = host.starts_with('[') && host.ends_with(']');
  address.host = ascii_lower(is_bracketed ? host.substr(1, host.size() - 2) : host);
  require(is_bracketed ? is_ipv6(address.host) : is_host_name(address.host),
          "it needs a host, such as localhost, 127.0.0.1 or [::1]");
  return address;
}

std::string Address::authority() const {
  const std::string name = is_ipv6(host) ? "[" + host + "]" : host;
  return port == (is_secure ? 443 : 80) ? name : fmt::format("{}:{}", name, port);
}

std::string Address::text() const {
  return (is_secure ? "https://" : "http://") + authority() + path;
}

bool Address::is_loopback() const {
  const bool is_number = host.find_first_not_of("0123456789.") == absent;
  return host == "localhost" || host == "::1" || (is_number && host.starts_with("127."));
}

std::string read_key(const std::string& variable) {
  // The name is not repeated either, since a slip of the shell puts the key in its place.
  const char* value = std::getenv(variable.c_str());
  std::string key = value == nullptr ? "" : value;
  key.erase(key.find_last_not_of(" \t\r\n") + 1);
  if (key.empty()) {
    throw InputError(
        "the key's variable is not set, or is empty; export it, and give its name without a $");
  }
  if (!is_visible_ascii(key)) {
    throw InputError("the key holds a space, a line break or an accent; check its variable");
  }
  return key;
}

}  // namespace populace::imagine
