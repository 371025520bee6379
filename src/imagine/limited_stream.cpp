#include "imagine/limited_stream.hpp"

namespace populace::imagine {

bool Allowance::take(std::string_view bytes) {
  if (line_.ends_with('\n')) line_.clear();
  if (is_in_head_) line_ += bytes;
  is_exceeded_ =
      bytes.size() > left_ || (line_.starts_with("HTTP/") && line_.size() > longest_status_line);
  if (!is_exceeded_) left_ -= bytes.size();
  return !is_exceeded_;
}

ssize_t LimitedStream::read(char* bytes, size_t size) {
  const ssize_t count = tls_ ? SSL_read(tls_, bytes, static_cast<int>(size))
                             : TEMP_FAILURE_RETRY(recv(socket_, bytes, size, 0));
  return count <= 0 || allowance_.take({bytes, static_cast<size_t>(count)}) ? count : -1;
}

ssize_t LimitedStream::write(const char* bytes, size_t size) {
  const ssize_t count = tls_ ? SSL_write(tls_, bytes, static_cast<int>(size))
                             : TEMP_FAILURE_RETRY(send(socket_, bytes, size, 0));
  return count > 0 ? count : -1;
}

}  // namespace populace::imagine
