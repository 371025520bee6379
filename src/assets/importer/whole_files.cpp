#include "assets/importer/whole_files.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <stdexcept>

#include <fmt/core.h>

#include "assets/words.hpp"
#include "core/text.hpp"

namespace populace::imported {
namespace {

/// A little-endian number, which must lie inside `bytes`.
std::uint64_t number_at(std::string_view bytes, std::size_t start, std::size_t size) {
  std::uint64_t value = 0;
  std::memcpy(&value, &bytes[start], size);
  return value;
}

/// Assimp ends a solid's name at its first space.
std::string one_word(std::string_view name) {
  std::string word(trimmed(name));
  std::ranges::replace_if(word, is_blank, '_');
  return word;
}

/// Checks the words of a text STL file, and writes them in lower case.
std::string whole_text_stl(std::string_view text) {
  std::string plain;
  bool in_solid = false;
  int corners = 0;
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    const auto require = [&](bool holds, std::string_view word) {
      if (holds) return;
      throw std::runtime_error(
          fmt::format("the STL file is damaged or cut short at {} in line {}{}", quote(word),
                      number, advice_on_number(word)));
    };
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
      const std::string keyword = ascii_lower(word);
      require(in_solid != (keyword == "solid"), word);
      plain += keyword;
      if (keyword == "solid" || keyword == "endsolid") {
        require(corners == 0, word);
        in_solid = !in_solid;
        if (in_solid) plain += " " + one_word(line);
        line = {};
      } else if (keyword == "vertex") {
        ++corners;
        for (int axis = 0; axis < 3; ++axis) {
          word = take_word(line);
          require(to_number<double>(word).has_value(), word);
          plain.append(" ").append(word);
        }
      } else if (keyword == "facet") {
        plain += " normal 0 0 0";  // The stated one is not used, and is often not a number.
        for (int skipped = 0; skipped < 4; ++skipped) take_word(line);
      } else if (keyword == "endfacet") {
        require(corners == 3, word);
        corners = 0;
      } else {
        require(keyword == "outer" || keyword == "loop" || keyword == "endloop", word);
      }
      plain += '\n';
    }
  }
  if (in_solid) throw std::runtime_error("the STL file is cut short: it has no 'endsolid'");
  return plain;
}

/// The top-level records each give their end, and an empty one follows the last.
bool is_whole_binary_fbx(std::string_view bytes) {
  constexpr std::size_t header_size = 27;
  if (bytes.size() < header_size) return false;
  const std::size_t word = number_at(bytes, header_size - 4, 4) >= 7500 ? 8 : 4;
  for (std::size_t start = header_size; start + 3 * word + 1 <= bytes.size();) {
    const std::uint64_t end = number_at(bytes, start, word);
    if (end == 0) return true;
    if (end <= start || end > bytes.size()) return false;
    start = end;
  }
  return false;
}

/// Assimp checks that each brace closes, so a cut between sections is what is left to catch.
bool is_whole_text_fbx(std::string_view text) {
  return text.find('}', text.rfind("Connections:")) != std::string_view::npos;
}

/// An array is written "*3 { a: 1,2,3 }". Assimp ignores its count, and so would take each number
/// with a decimal comma for two.
void check_text_fbx_arrays(std::string_view text) {
  for (std::size_t start = 0; (start = text.find(": *")) != std::string_view::npos;) {
    text.remove_prefix(start + 3);
    const auto count = to_number<std::int64_t>(take_word(text));
    if (!count || take_word(text) != "{") continue;
    const std::string_view numbers = text.substr(0, text.find('}'));
    text.remove_prefix(numbers.size());
    if (std::ranges::count(numbers, ',') <= *count) continue;
    throw std::runtime_error(fmt::format("an array holds more than its stated {} numbers{}", *count,
                                         advice_on_number(numbers)));
  }
}

}  // namespace

std::string whole_stl(std::string_view bytes) {
  constexpr std::size_t header_size = 84;
  constexpr std::size_t triangle_size = 50;
  const std::uint64_t count = bytes.size() < header_size ? 0 : number_at(bytes, header_size - 4, 4);
  const std::uint64_t size = header_size + triangle_size * count;
  // Binary files may start with "solid" too, but text has no zero bytes.
  const std::string_view text = trimmed(without_byte_order_mark(bytes));
  const bool is_text = ascii_lower(text.substr(0, 5)) == "solid" && size != bytes.size() &&
                       text.find('\0') == std::string_view::npos;
  if (is_text) return whole_text_stl(text);
  if (bytes.size() < size && is_utf16(bytes)) throw std::runtime_error(utf16_refusal);
  if (bytes.size() < size) {
    throw std::runtime_error(
        fmt::format("this is not an STL file, or is cut short: it has {} bytes "
                    "where its header asks for {}",
                    bytes.size(), size));
  }
  if (bytes.size() >= size + triangle_size) {
    throw std::runtime_error(
        fmt::format("the STL file is damaged: it holds more than its stated {} triangles", count));
  }
  return std::string(bytes.substr(0, size));
}

std::string whole_fbx(std::string_view bytes) {
  const bool is_binary = bytes.starts_with("Kaydara FBX Binary");
  if (is_binary ? !is_whole_binary_fbx(bytes) : !is_whole_text_fbx(bytes)) {
    throw std::runtime_error("this is not an FBX file, or is cut short");
  }
  if (!is_binary) check_text_fbx_arrays(bytes);
  return std::string(without_byte_order_mark(bytes));
}

}  // namespace populace::imported
