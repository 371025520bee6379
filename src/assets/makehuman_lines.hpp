#pragma once

#include <cmath>
#include <filesystem>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "assets/words.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "populace/error.hpp"

namespace populace::makehuman {

/// Of a target, once unpacked, and of an asset's or a material's text.
inline constexpr std::uint64_t largest_text_file = 64 * mebibyte;
/// Of a weight, or of a length in decimetres.
inline constexpr double largest_number = 1e4;

/// Walks a file of words, passing over blank lines and comments. Failures point at the last word.
class Lines {
 public:
  Lines(const std::filesystem::path& path, std::string_view text)
      : file_(path.string()), text_(without_byte_order_mark(text)) {
    if (is_utf16(text)) throw InputError({file_}, utf16_refusal);
  }

  bool next() {
    while (!text_.empty()) {
      ++number_;
      line_ = take_line(text_);
      word_ = rest_ = trimmed(line_);
      if (!at_end() && !rest_.starts_with("//") && !rest_.starts_with('"')) return true;
    }
    return false;
  }

  /// Whether nothing but a comment is left of the line.
  [[nodiscard]] bool at_end() const { return rest().empty() || rest().starts_with('#'); }
  [[nodiscard]] std::string_view rest() const { return trimmed(rest_); }
  std::string_view word() { return word_ = take_word(rest_); }

  double number() {
    const auto value = to_number<double>(word());
    if (!value || !(std::abs(*value) <= largest_number)) fail_expecting("a number such as -0.25");
    return *value;
  }

  std::uint32_t index(std::size_t count) { return index(word(), count); }
  [[nodiscard]] std::uint32_t index(std::string_view digits, std::size_t count) const {
    const auto value = to_number<std::uint32_t>(digits);
    if (!value || *value >= count) {
      fail_expecting(fmt::format("a vertex of the base mesh, from 0 to {}", count - 1));
    }
    return *value;
  }

  void finish() {
    if (at_end()) return;
    word();
    fail_expecting("the end of the line");
  }

  [[nodiscard]] Location location() const {
    return {file_, number_, static_cast<std::uint32_t>(word_.data() - line_.data() + 1)};
  }
  [[noreturn]] void fail_expecting(const std::string& what) const {
    throw InputError(
        location(), fmt::format("expected {}, found {}{}", what,
                                word_.empty() ? "nothing" : quote(word_), advice_on_number(word_)));
  }

 private:
  std::string file_;
  std::string_view text_, line_, rest_, word_;
  std::uint32_t number_ = 0;
};

}  // namespace populace::makehuman
