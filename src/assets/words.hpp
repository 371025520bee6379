#pragma once

#include <string_view>

#include "core/to_number.hpp"

// Reading the formats that are lines of words.
namespace populace {

/// Besides white space: the zeros and the DOS mark that some files end with.
inline bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// Removes the first word from `text`. Empty when there is none.
inline std::string_view take_word(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  std::size_t size = 0;
  while (size < text.size() && !is_blank(text[size])) ++size;
  const std::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  return word;
}

/// Removes the first line from `text`, with its LF, CRLF or CR, and returns it without.
inline std::string_view take_line(std::string_view& text) {
  std::size_t size = 0;
  while (size < text.size() && text[size] != '\n' && text[size] != '\r') ++size;
  const std::string_view line = text.substr(0, size);
  text.remove_prefix(size);
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

inline std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

/// Ends the message for a word that is no number. Mostly empty.
inline const char* advice_on_number(std::string_view word) {
  return word.find(',') == word.npos ? "" : "; export the file with a decimal point, not a comma";
}

/// By its byte-order mark, or by the zero beside each of its first two letters.
inline bool is_utf16(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return true;
  const auto is_zero = [&](std::size_t i) { return text[i] == '\0'; };
  return text.size() >= 4 && is_zero(0) == is_zero(2) && is_zero(1) == is_zero(3) &&
         is_zero(0) != is_zero(1);
}

inline constexpr const char* utf16_refusal = "this is UTF-16 text; save it as UTF-8";

inline std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

}  // namespace populace
