#include "core/text.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <vector>

#include <utf8.h>

#include "core/unicode.hpp"

namespace populace {
namespace {

constexpr std::size_t longest_quotation = 80;
constexpr std::size_t most_listed = 24;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

/// Insertions, deletions, changes and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1), above(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string ascii_lower(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::string valid_utf8(std::string_view text) {
  // The spaces keep a sequence that is cut off at the end from throwing.
  const std::string padded = std::string(text) + "   ";
  std::string result;
  utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(result));
  result.resize(result.size() - 3);
  return result;
}

std::string printable(std::string_view text) {
  std::string result = valid_utf8(text);
  std::ranges::replace_if(
      result, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }, ' ');
  return result;
}

std::string quote(std::string_view text) {
  if (text.size() <= longest_quotation) return "'" + printable(text) + "'";
  std::size_t end = longest_quotation;
  while (end > 0 && continues_character(text[end])) --end;
  return "'" + printable(text.substr(0, end)) + "...'";
}

std::string suggest(std::string_view word, std::span<const std::string_view> known) {
  if (known.empty()) return "none is defined";
  for (const std::string_view option : known) {
    if (option != word && word.size() <= longest_quotation && composed(option) == composed(word)) {
      return "did you mean " + quote(option) + "? Its accents are encoded another way; copy it";
    }
  }
  const std::string typed = ascii_lower(word.substr(0, longest_quotation));
  std::size_t least = typed.size() / 3 + 1;
  const std::string_view* best = nullptr;
  for (const std::string_view& option : known) {
    const std::size_t distance =
        edit_distance(typed, ascii_lower(option.substr(0, longest_quotation)));
    if (distance < least) {
      least = distance;
      best = &option;
    }
  }
  if (best != nullptr) return "did you mean " + quote(*best) + "?";

  std::string list = "use one of: ";
  for (std::size_t i = 0; i < std::min(known.size(), most_listed); ++i) {
    list += (i == 0 ? "" : ", ") + printable(known[i]);
  }
  return known.size() > most_listed ? list + ", ..." : list;
}

std::string suggest(std::string_view word, std::span<const std::string> known) {
  return suggest(word, std::vector<std::string_view>(known.begin(), known.end()));
}

// Not fnmatch: that follows the locale, and gives a meaning to the brackets in parts' names.
bool matches_pattern(std::string_view pattern, std::string_view name) {
  std::size_t p = 0, n = 0, star = std::string_view::npos, resume = 0;
  while (n < name.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      star = p++;
      resume = n;
    } else if (p < pattern.size() && pattern[p] == '?') {
      ++p;
      for (++n; n < name.size() && continues_character(name[n]);) ++n;
    } else if (p < pattern.size() && pattern[p] == name[n]) {
      ++p;
      ++n;
    } else if (star != std::string_view::npos) {
      p = star + 1;
      n = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

std::string with_commas(unsigned long long count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string counted(unsigned long long count, std::string_view noun) {
  return with_commas(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items;
  for (std::size_t start = 0; start <= text.size();) {
    std::string_view item = text.substr(start, text.find(',', start) - start);
    start += item.size() + 1;
    item.remove_prefix(std::min(item.find_first_not_of(' '), item.size()));
    items.emplace_back(item.substr(0, item.find_last_not_of(' ') + 1));
  }
  return items;
}

}  // namespace populace
