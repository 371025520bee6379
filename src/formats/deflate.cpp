#include "formats/deflate.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>
#include <memory>
#include <queue>
#include <vector>

namespace populace::formats {
namespace {

static_assert(std::endian::native == std::endian::little, "bits are written as they are held");

constexpr int end_of_block = 256;
constexpr int symbol_count = 286;
/// So that four codes fit into a word, after a byte's leftover bits.
constexpr unsigned longest_code = 14;
constexpr std::size_t shortest_run = 3, longest_run = 258;

using Counts = std::array<std::uint32_t, symbol_count>;

struct Code {
  std::uint32_t bits = 0;  ///< The first is the lowest.
  std::uint32_t length = 0;
};

std::uint32_t reversed(std::uint32_t bits, unsigned length) {
  std::uint32_t result = 0;
  for (unsigned i = 0; i < length; ++i) result = result << 1U | (bits >> i & 1U);
  return result;
}

/// Huffman's, for at least two symbols. Counts are evened out until no code is too long.
std::array<Code, symbol_count> codes_for(Counts counts) {
  std::array<Code, symbol_count> codes;
  for (bool fits = false; !fits;) {
    using Node = std::pair<std::uint64_t, int>;
    std::priority_queue<Node, std::vector<Node>, std::greater<>> lightest;
    for (int symbol = 0; symbol < symbol_count; ++symbol) {
      if (counts[symbol] > 0) lightest.emplace(counts[symbol], symbol);
    }
    std::array<int, std::size_t{2} * symbol_count> parents{}, depths{};
    int next = symbol_count;
    for (; lightest.size() > 1; ++next) {
      std::uint64_t weight = 0;
      for (int child = 0; child < 2; ++child, lightest.pop()) {
        weight += lightest.top().first;
        parents[lightest.top().second] = next;
      }
      lightest.emplace(weight, next);
    }
    for (int node = next - 1; node >= 0; --node) {
      if (parents[node] != 0) depths[node] = depths[parents[node]] + 1;
    }
    for (int symbol = 0; symbol < symbol_count; ++symbol) codes[symbol].length = depths[symbol];
    fits = std::ranges::max(codes, {}, &Code::length).length <= longest_code;
    for (std::uint32_t& count : counts) count = (count + 3) / 4;
  }
  std::uint32_t bits = 0;
  for (unsigned length = 1; length <= longest_code; ++length, bits *= 2) {
    for (Code& code : codes) {
      if (code.length == length) code.bits = reversed(bits++, length);
    }
  }
  return codes;
}

/// A run's symbol, and the bits that follow it.
std::pair<int, Code> run_code(std::size_t run) {
  if (run == longest_run) return {symbol_count - 1, {}};
  const auto beyond = static_cast<std::uint32_t>(run - shortest_run);
  const std::uint32_t extra = std::max<int>(std::bit_width(beyond), 3) - 3;
  const auto step = static_cast<int>(4 * extra + (beyond >> extra));
  return {end_of_block + 1 + step, {beyond % (1U << extra), extra}};
}

/// Passes on `bytes` as fours, runs of zeros that follow a zero, and at the end single ones.
void scan(std::span<const std::uint8_t> bytes, const auto& four, const auto& run, const auto& one) {
  const auto are_eight_zeros = [&](std::size_t at) {
    std::uint64_t word = 1;
    if (at + sizeof word <= bytes.size()) std::memcpy(&word, &bytes[at], sizeof word);
    return word == 0;
  };
  std::size_t at = 0;
  while (at + 8 <= bytes.size()) {
    if (!are_eight_zeros(at)) {
      four(&bytes[at]);
      four(&bytes[at + 4]);
      at += 8;
      continue;
    }
    if (at == 0 || bytes[at - 1] != 0) one(bytes[at++]);
    const std::size_t start = at;
    while (are_eight_zeros(at)) at += 8;
    while (at < bytes.size() && bytes[at] == 0) ++at;
    for (std::size_t left = at - start; left > 0;) {
      const std::size_t part =
          left <= longest_run ? left : std::min(longest_run, left - shortest_run);
      run(part);
      left -= part;
    }
  }
  while (at < bytes.size()) one(bytes[at++]);
}

class BitWriter {
 public:
  /// There must be room for a word beyond the last byte.
  explicit BitWriter(char* start) : next_(start) {}

  /// Up to 56 bits.
  void put(std::uint64_t bits, unsigned length) {
    held_ |= bits << count_;
    count_ += length;
    std::memcpy(next_, &held_, sizeof held_);
    next_ += count_ / 8;
    held_ >>= count_ / 8 * 8;
    count_ %= 8;
  }
  void put(const Code& code) { put(code.bits, code.length); }
  void fill_byte() { put(0, (8 - count_) % 8); }
  [[nodiscard]] char* end() const { return next_; }

 private:
  char* next_;
  std::uint64_t held_ = 0;
  unsigned count_ = 0;
};

void put_header(BitWriter& writer, const std::array<Code, symbol_count>& codes, bool is_last) {
  constexpr unsigned with_own_codes = 2, length_symbols = 19, distances = 2;
  writer.put(is_last ? 1 : 0, 1);
  writer.put(with_own_codes, 2);
  writer.put(symbol_count - 257, 5);
  writer.put(distances - 1, 5);
  // Each length from 0 to 15 takes four bits. The three symbols for repeats come first, unused.
  writer.put(length_symbols - 4, 4);
  for (unsigned i = 0; i < length_symbols; ++i) writer.put(i < 3 ? 0 : 4, 3);
  for (const Code& code : codes) writer.put(reversed(code.length, 4), 4);
  for (unsigned i = 0; i < distances; ++i) writer.put(reversed(1, 4), 4);
}

}  // namespace

[[gnu::flatten]] void append_deflated(std::string& out, std::span<const std::uint8_t> bytes,
                                      bool is_last) {
  // Four tallies, so that a repeated byte does not wait for its own count.
  std::array<Counts, 4> tallies{};
  scan(
      bytes,
      [&](const std::uint8_t* four) {
        ++tallies[0][four[0]];
        ++tallies[1][four[1]];
        ++tallies[2][four[2]];
        ++tallies[3][four[3]];
      },
      [&](std::size_t run) { ++tallies[0][run_code(run).first]; },
      [&](std::uint8_t byte) { ++tallies[0][byte]; });
  Counts counts{};
  for (const Counts& tally : tallies)
    std::ranges::transform(counts, tally, counts.begin(), std::plus());
  counts[end_of_block] = 1;
  const std::array<Code, symbol_count> codes = codes_for(counts);

  constexpr std::size_t room_for_ends = 256;
  const auto packed = std::make_unique_for_overwrite<char[]>(2 * bytes.size() + room_for_ends);
  BitWriter writer(packed.get());
  put_header(writer, codes, is_last);
  scan(
      bytes,
      [&](const std::uint8_t* four) {
        const Code a = codes[four[0]], b = codes[four[1]], c = codes[four[2]], d = codes[four[3]];
        const std::uint64_t first = a.bits | b.bits << a.length,
                            second = c.bits | d.bits << c.length;
        writer.put(first | second << (a.length + b.length),
                   a.length + b.length + c.length + d.length);
      },
      [&](std::size_t run) {
        const auto [symbol, extra] = run_code(run);
        writer.put(codes[symbol]);
        writer.put(extra.bits, extra.length + 1);  // Then a 0, for a distance of one byte.
      },
      [&](std::uint8_t byte) { writer.put(codes[byte]); });
  writer.put(codes[end_of_block]);
  // An empty stored block ends on a whole byte, where the next piece starts.
  if (!is_last) writer.put(0, 3);
  writer.fill_byte();
  if (!is_last) writer.put(0xFFFF0000, 32);
  out.append(packed.get(), writer.end());
}

}  // namespace populace::formats
