#pragma once

#include <httplib.h>

// httplib itself takes lines of any length, and overflows its stack on a long status line.
namespace populace::imagine {

/// What may still be read of a request or a reply.
class Allowance {
 public:
  void start_body(std::size_t bytes) {
    is_in_head_ = false;
    left_ = bytes;
  }

  bool take(std::string_view bytes);
  [[nodiscard]] bool is_exceeded() const { return is_exceeded_; }

 private:
  static constexpr std::size_t longest_status_line = 1024;

  bool is_in_head_ = true;
  bool is_exceeded_ = false;
  std::size_t left_ = 64 * 1024;
  std::string line_;  ///< Of the head, which httplib reads a byte at a time.
};

/// A socket from which only so much is read. It waits for as long as the socket does. `tls` may be
/// null.
class LimitedStream final : public httplib::Stream {
 public:
  LimitedStream(int socket, SSL* tls, Allowance& allowance)
      : socket_(socket), tls_(tls), allowance_(allowance) {}

  ssize_t read(char* bytes, size_t size) override;
  ssize_t write(const char* bytes, size_t size) override;
  [[nodiscard]] bool is_readable() const override { return true; }
  [[nodiscard]] bool is_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*address*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*address*/, int& /*port*/) const override {}
  [[nodiscard]] socket_t socket() const override { return socket_; }

 private:
  int socket_;
  SSL* tls_;
  Allowance& allowance_;
};

}  // namespace populace::imagine
