#include "imagine/http.hpp"

#include <future>

#include <fmt/core.h>
#include <httplib.h>

#include "core/files.hpp"
#include "imagine/limited_stream.hpp"
#include "populace/version.hpp"

namespace populace::imagine {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds longest_connecting{15};

/// Lets another thread end an exchange. httplib's own `stop` waits for as long as a connection or
/// a handshake takes.
class Line {
 public:
  Line() = default;
  ~Line() { watch(-1); }
  Line(const Line&) = delete;
  Line& operator=(const Line&) = delete;

  /// Holds a copy of the descriptor, whose number cannot pass to another file meanwhile.
  void watch(int socket) {
    const std::lock_guard lock(mutex_);
    if (copy_ >= 0) close(copy_);
    copy_ = socket < 0 ? -1 : fcntl(socket, F_DUPFD_CLOEXEC, 0);
  }

  void cut() {
    const std::lock_guard lock(mutex_);
    if (copy_ >= 0) shutdown(copy_, SHUT_RDWR);
  }

 private:
  std::mutex mutex_;
  int copy_ = -1;
};

template <typename Client>
class LimitedClient final : public Client {
 public:
  LimitedClient(const Address& address, Allowance& allowance)
      : Client(address.host, address.port), allowance_(allowance) {}

 private:
  bool process_socket(const typename Client::Socket& socket,
                      std::function<bool(httplib::Stream&)> process) override {
    LimitedStream stream(socket.sock, socket.ssl, allowance_);
    return process(stream);
  }

  Allowance& allowance_;
};

std::unique_ptr<httplib::ClientImpl> make_client(const Address& address, Allowance& allowance) {
  if (address.is_secure)
    return std::make_unique<LimitedClient<httplib::SSLClient>>(address, allowance);
  return std::make_unique<LimitedClient<httplib::ClientImpl>>(address, allowance);
}

Failure failure_of(httplib::Error error) {
  switch (error) {
    case httplib::Error::Connection:
    case httplib::Error::ConnectionTimeout:
      return Failure("cannot connect; check that the server is running at this address", true);
    case httplib::Error::SSLConnection:
      return Failure("cannot make a secure connection; if the server has no TLS, use http://");
    case httplib::Error::SSLLoadingCerts:
    case httplib::Error::SSLServerVerification:
      return Failure(
          "the server's certificate is not trusted, or is for another name; SSL_CERT_FILE can "
          "name a file of certificates to trust");
    default:
      return Failure("the connection ended without a whole HTTP reply", true);
  }
}

Reply exchange(const Server& server, httplib::Request& request, std::size_t limit, Line& line) {
  // A write to a closed connection is then an error, not the end of the program.
  sigset_t signals;
  sigfillset(&signals);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  Allowance allowance;
  const std::unique_ptr<httplib::ClientImpl> client = make_client(server.address, allowance);
  client->set_socket_options([&](int socket) { line.watch(socket); });
  client->set_url_encode(false);
  client->set_connection_timeout(longest_connecting);
  // The caller's deadline comes first.
  client->set_read_timeout(server.timeout + longest_connecting);
  client->set_write_timeout(server.timeout + longest_connecting);

  std::string body;
  bool is_too_large = false;
  request.response_handler = [&](const httplib::Response&) {
    allowance.start_body(2 * limit);  // With room for the sizes of chunks.
    return true;
  };
  request.content_receiver = [&](const char* bytes, std::size_t count, auto...) {
    is_too_large = count > limit - body.size();
    if (!is_too_large) body.append(bytes, count);
    return !is_too_large;
  };
  httplib::Response response;
  httplib::Error error = httplib::Error::Success;
  if (client->send(request, response, error)) {
    return {response.status, std::move(body), response.get_header_value("Location"),
            response.get_header_value("Retry-After")};
  }
  if (allowance.is_exceeded()) throw Failure("the reply's HTTP lines are too long");
  if (!is_too_large) throw failure_of(error);
  throw Failure(fmt::format("the reply is above {} MiB, more than an image of this size can need",
                            limit / mebibyte));
}

httplib::Request request_of(const Server& server, const std::string& path,
                            const std::string& json) {
  httplib::Request request;
  request.method = "POST";
  request.path = path;
  request.body = json;
  request.headers = {{"Host", server.address.authority()},
                     {"Accept", "application/json"},
                     {"Content-Type", "application/json"},
                     {"User-Agent", fmt::format("populace/{}", version())}};
  if (!server.key.empty()) request.set_header("Authorization", "Bearer " + server.key);
  return request;
}

/// An exchange on a thread of its own, which is ended when this is destroyed.
class Call {
 public:
  Call(const Server& server, httplib::Request request, std::size_t limit) {
    std::packaged_task<Reply()> task(
        [server, request = std::move(request), limit, line = line_]() mutable {
          return exchange(server, request, limit, *line);
        });
    reply_ = task.get_future();
    thread_ = std::thread(std::move(task));
  }

  ~Call() {
    // Nothing cuts the look-up of a name short, so a thread in one is left to finish by itself.
    constexpr int most_cuts = 25;
    for (int cuts = 0; cuts < most_cuts && !has_ended({}); ++cuts) {
      line_->cut();
      reply_.wait_for(cancel_interval);
    }
    has_ended({}) ? thread_.join() : thread_.detach();
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] bool has_ended(std::chrono::milliseconds wait) const {
    return !reply_.valid() || reply_.wait_for(wait) == std::future_status::ready;
  }
  Reply take() { return reply_.get(); }

 private:
  std::shared_ptr<Line> line_ = std::make_shared<Line>();
  std::future<Reply> reply_;
  std::thread thread_;
};

}  // namespace

Reply post(const Server& server, const std::string& path, const std::string& json,
           std::size_t limit, const IsCancelled& is_cancelled) {
  const Clock::time_point deadline = Clock::now() + server.timeout;
  Call call(server, request_of(server, path, json), limit);
  while (!call.has_ended(cancel_interval)) {
    if (is_cancelled()) throw Cancelled();
    if (Clock::now() < deadline) continue;
    throw Failure(fmt::format("timed out: no whole reply in {} s; a slow server needs a longer "
                              "timeout",
                              std::chrono::duration<double>(server.timeout).count()),
                  true);
  }
  return call.take();
}

}  // namespace populace::imagine
