#include "fuzz/mutate.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstring>
#include <vector>

#include <arpa/inet.h>
#include <zlib.h>

namespace populace::fuzz {
namespace {

constexpr auto odd_numbers = std::to_array<std::string_view>({"0",
                                                              "-0.0",
                                                              "1",
                                                              "-1",
                                                              "2",
                                                              "0.5",
                                                              "90",
                                                              "180",
                                                              "255",
                                                              "65536",
                                                              "0.0001",
                                                              "0.000001",
                                                              "1e-40",
                                                              "1e-320",
                                                              "999999",
                                                              "99999999",
                                                              "-99999999",
                                                              "1e15",
                                                              "1e39",
                                                              "1e308",
                                                              "-1e308",
                                                              "1e999",
                                                              "2147483647",
                                                              "-2147483648",
                                                              "4294967295",
                                                              "4294967296",
                                                              "9223372036854775807",
                                                              "18446744073709551615",
                                                              "18446744073709551616",
                                                              "nan",
                                                              "inf"});
constexpr auto odd_values =
    std::to_array<std::string_view>({"", "null", "true", "false", "0", "[]", "{}", "[[]]", "\"\"",
                                     "\"*\"", "\"é\"", "\"\\u0000\""});
constexpr auto odd_words =
    std::to_array<std::uint32_t>({0, 1, 0xFFFF, 0x7FFF'FFFF, 0x8000'0000, 0xFFFF'FFFF,
                                  /* The floats: largest, infinite. */ 0x7F7F'FFFF, 0x7F80'0000});

struct Span {
  std::size_t start = 0;
  std::size_t size = 0;
};
using Spans = std::vector<Span>;

const auto& any_of(const auto& list, Random& random) { return list[random.below(list.size())]; }

/// Words and numbers, of either kind as `numbers` says.
Spans words_of(std::string_view text, bool numbers) {
  const auto is_inside = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 ||
                                text[at] == '_' || text[at] == '-' || text[at] == '.');
  };
  Spans words;
  for (std::size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (is_inside(end)) ++end;
    if (end > start && (text[start] <= '9') == numbers) words.push_back({start, end - start});
  }
  return words;
}

Spans lines_of(std::string_view text) {
  Spans lines;
  for (std::size_t start = 0; start < text.size(); start += lines.back().size) {
    lines.push_back({start, std::min(text.find('\n', start), text.size() - 1) + 1 - start});
  }
  return lines;
}

/// What follows each of `marks` in JSON or YAML's flow style, up to its comma or closing bracket.
Spans stretches_after(std::string_view text, std::string_view marks) {
  Spans stretches;
  for (std::size_t mark = text.find_first_of(marks); mark < text.size();
       mark = text.find_first_of(marks, mark + 1)) {
    const std::size_t start = std::min(text.find_first_not_of(" \n", mark + 1), text.size());
    std::size_t end = start;
    for (int depth = 0; end < text.size(); ++end) {
      const char letter = text[end];
      depth += int{letter == '[' || letter == '{'} - int{letter == ']' || letter == '}'};
      if (depth < 0 || (depth == 0 && (letter == ',' || letter == '\n'))) break;
    }
    stretches.push_back({start, end - start});
  }
  return stretches;
}

/// Returns false when the kind of change that it drew does not suit the input.
bool change(std::string& input, Random& random) {
  const auto text_of = [&](const Span& span) { return input.substr(span.start, span.size); };
  const auto replace = [&](const Spans& spans, const auto& make) {
    if (spans.empty()) return false;
    const Span span = any_of(spans, random);
    input.replace(span.start, span.size, make(span, spans));
    return true;
  };
  const auto one_of = [&](const auto& list) {
    return [&](const Span&, const Spans&) { return std::string(any_of(list, random)); };
  };
  const auto another = [&](const Span&, const Spans& all) { return text_of(any_of(all, random)); };
  const auto none_or_two = [&](const Span& span, const Spans&) {
    return random.below(2) == 0 ? "" : text_of(span) + text_of(span);
  };
  const auto items = [&] {
    Spans with_commas = stretches_after(input, "[{,");
    for (Span& item : with_commas) item.size += input[item.start + item.size] == ',' ? 1 : 0;
    return with_commas;
  };

  const std::size_t place = random.below(input.size());
  switch (random.below(12)) {
    case 0:
      return replace(words_of(input, true), another);
    case 1:
      return replace(words_of(input, false), another);
    case 2:
      return replace(stretches_after(input, ":"), another);
    case 3:
      return replace(stretches_after(input, ":[,"), one_of(odd_values));
    case 4:
      return replace(items(), none_or_two);
    case 5:
      return replace(lines_of(input), none_or_two);
    case 6:
      input[place] = static_cast<char>(random.bits());
      return true;
    case 7:
      std::memcpy(&input[place - place % 4], &any_of(odd_words, random),
                  std::min<std::size_t>(4, input.size() - place));
      return true;
    default:
      return replace(words_of(input, true), one_of(odd_numbers));
  }
}

}  // namespace

std::string mutate(std::string input, Random random) {
  for (std::uint64_t left = 1 + random.below(5) / 2; left > 0 && !input.empty();) {
    if (change(input, random)) --left;
  }
  return input;
}

std::string with_png_checksums(std::string_view input) {
  std::string bytes(input);
  if (!input.starts_with("\x89PNG")) return bytes;
  for (std::size_t start = 8; start + 12 <= bytes.size();) {
    std::uint32_t size = 0;
    std::memcpy(&size, &bytes[start], 4);
    size = ntohl(size);
    if (size > bytes.size() - start - 12) break;
    const std::uint32_t sum =
        htonl(crc32_z(0, reinterpret_cast<Bytef*>(&bytes[start + 4]), 4 + size));
    std::memcpy(&bytes[start + 8 + size], &sum, 4);
    start += 12 + size;
  }
  return bytes;
}

}  // namespace populace::fuzz
