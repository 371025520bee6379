#include "core/unicode.hpp"

#include <cstdint>
#include <cstdlib>
#include <memory>

#include <unicase.h>
#include <uninorm.h>
#include <utf8.h>

#include "core/text.hpp"

namespace populace {
namespace {

const std::uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

std::string take(std::uint8_t* allocated, std::size_t size) {
  const std::unique_ptr<std::uint8_t, decltype(&std::free)> owner(allocated, &std::free);
  if (!owner) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(allocated), size};
}

}  // namespace

std::string composed(std::string_view text) {
  if (!utf8::is_valid(text.begin(), text.end())) return std::string(text);
  std::size_t size = 0;
  std::uint8_t* result = u8_normalize(UNINORM_NFC, bytes_of(text), text.size(), nullptr, &size);
  return take(result, size);
}

std::string folded(std::string_view text) {
  if (!utf8::is_valid(text.begin(), text.end())) return ascii_lower(text);
  std::size_t size = 0;
  std::uint8_t* result =
      u8_casefold(bytes_of(text), text.size(), nullptr, UNINORM_NFC, nullptr, &size);
  return take(result, size);
}

}  // namespace populace
