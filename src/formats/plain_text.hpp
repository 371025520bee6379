#pragma once

#include <string>
#include <string_view>

namespace populace::formats {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Text as we write it: without the byte-order mark and the carriage returns that Windows' editors
/// and Git add.
inline std::string plain_text(std::string text) {
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  std::erase(text, '\r');
  return text;
}

}  // namespace populace::formats
