#include "studio/server.hpp"

#include <random>

#include <fmt/core.h>
#include <httplib.h>
#include <openssl/crypto.h>

#include "imagine/limited_stream.hpp"

namespace populace::studio {
namespace {

constexpr const char* loopback = "127.0.0.1";
/// Browsers hold up to six connections open before they have anything to ask.
constexpr std::size_t threads = 24;
constexpr time_t patience_seconds = 10;

void set_patience(socket_t socket, time_t seconds) {
  const timeval patience{seconds, 0};
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO}) {
    setsockopt(socket, SOL_SOCKET, option, &patience, sizeof patience);
  }
}

/// Takes one request on each connection, so that a refused request's body is never read as another.
class Server final : public httplib::Server {
  bool process_and_close_socket(socket_t socket) override {
    imagine::Allowance allowance;
    imagine::LimitedStream stream(socket, nullptr, allowance);
    set_patience(socket, patience_seconds);
    bool is_closed = false;
    const bool is_answered =
        process_request(stream, true, is_closed, [&](httplib::Request& request) {
          allowance.start_body(largest_request);
          // Compressing takes far longer than sending on loopback.
          request.headers.erase("Accept-Encoding");
          request.ranges.clear();
        });
    // Closing with bytes unread would reset the connection before the sender reads our refusal.
    shutdown(socket, SHUT_WR);
    set_patience(socket, 1);
    allowance.start_body(32 * largest_request);
    for (std::array<char, 1U << 16U> ignored; stream.read(ignored.data(), ignored.size()) > 0;) {
    }
    close(socket);
    return is_answered;
  }
};

std::optional<Reply> refuse_stranger(const httplib::Request& request, const std::string& token,
                                     int port) {
  const std::string host = request.get_header_value("Host");
  const auto is_named = [&](std::string_view name) {
    return host == fmt::format("{}:{}", name, port) || (port == 80 && host == name);
  };
  if (request.get_header_value_count("Host") != 1 ||
      !(is_named(loopback) || is_named("localhost"))) {
    return error_reply(403, fmt::format("the studio answers only as {}:{}", loopback, port));
  }
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    return error_reply(403, "the studio answers only its own page");
  }
  const std::string given = request.get_param_value("token");
  if (given.size() != token.size() ||
      CRYPTO_memcmp(given.data(), token.data(), token.size()) != 0) {
    return error_reply(403,
                       "open the whole address that 'populace studio' printed, with its token");
  }
  return std::nullopt;
}

std::optional<Reply> refuse_body(const httplib::Request& request) {
  if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
  if (request.method != "POST") return error_reply(405, "only GET and POST are answered");
  if (request.get_header_value<std::uint64_t>("Content-Length") > largest_request) {
    return error_reply(
        413, fmt::format("the request is above the limit of {} MiB", largest_request / mebibyte));
  }
  if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding")) {
    return error_reply(411, "the request must state its Content-Length");
  }
  if (!request.get_header_value("Content-Type").starts_with("application/json") ||
      request.has_header("Content-Encoding")) {
    return error_reply(415, "the request must be application/json, and not compressed");
  }
  return std::nullopt;
}

void send(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  response.set_header("Content-Type", reply.media_type);
  response.body = std::move(reply.body);
}

}  // namespace

std::string make_token() {
  std::random_device entropy("/dev/urandom");
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

void serve(const Routes& routes, const std::string& token, std::optional<std::uint16_t> port,
           const std::function<void(const std::string&)>& announce) {
  Server server;
  server.new_task_queue = [] { return new httplib::ThreadPool(threads); };
  // httplib's own choice, SO_REUSEPORT, would let two studios share a port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_tcp_nodelay(true);
  server.set_default_headers({
      {"Content-Security-Policy",
       "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
       "img-src 'self' blob: data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
       "frame-ancestors 'none'"},
      {"Cache-Control", "no-store"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"Referrer-Policy", "same-origin"},
      {"X-Content-Type-Options", "nosniff"},
  });

  int bound = port.value_or(0);
  if (bound == 0) {
    bound = server.bind_to_any_port(loopback);
  } else if (!server.bind_to_port(loopback, bound)) {
    throw RunError(
        fmt::format("cannot listen on port {}; is it in use? Try another --port", bound));
  }
  if (bound <= 0) throw RunError(fmt::format("cannot listen on {}", loopback));

  using Handling = httplib::Server::HandlerResponse;
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    std::optional<Reply> reply = refuse_stranger(request, token, bound);
    if (!reply) reply = refuse_body(request);
    if (!reply && request.method == "POST") return Handling::Unhandled;  // Its body is read next.
    send(reply ? std::move(*reply) : routes.answer_get(request.path, request.params), response);
    return Handling::Handled;
  });
  // Bounded, since std::regex recurses for each character.
  server.Post("[/a-z_]{1,64}", [&](const httplib::Request& request, httplib::Response& response) {
    send(routes.answer_post(request.path, request.body), response);
  });

  announce(fmt::format("http://{}:{}/?token={}", loopback, bound, token));
  if (!server.listen_after_bind()) throw RunError("the studio can take no more connections");
}

}  // namespace populace::studio
