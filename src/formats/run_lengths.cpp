#include "formats/run_lengths.hpp"

#include <algorithm>

namespace populace::formats {
namespace {

// A number is signed, five bits to a letter, the lowest first. From the fourth on, it is the
// difference from the run two before.
constexpr int first_letter = '0';
constexpr int digit_bits = 5;
constexpr int digit_mask = 0x1F;
constexpr int sign_bit = 0x10;
constexpr int more_bit = 0x20;
constexpr std::size_t plain_runs = 3;

std::string to_text(const std::vector<std::uint32_t>& runs) {
  std::string text;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    std::int64_t rest = std::int64_t{runs[i]} - (i < plain_runs ? 0 : runs[i - 2]);
    for (bool more = true; more;) {
      const std::int64_t digit = rest & digit_mask;
      rest >>= digit_bits;
      more = rest != ((digit & sign_bit) == 0 ? 0 : -1);
      text += static_cast<char>(first_letter + digit + (more ? more_bit : 0));
    }
  }
  return text;
}

/// By column: row 0, and each row whose id is not that above it. The mask is read along its rows,
/// since down a column each pixel would be a miss of the cache.
std::vector<std::vector<std::uint32_t>> changes_down_columns(const Picture& picture) {
  constexpr std::uint32_t stretch = 16;
  const auto [width, height] = picture.camera.size;
  std::vector<std::vector<std::uint32_t>> changes(width, {0});
  for (std::uint32_t y = 1; y < height; ++y) {
    const std::uint32_t* row = &picture.mask[std::size_t{y} * width];
    const std::uint32_t* above = row - width;
    for (std::uint32_t first = 0; first < width; first += stretch) {
      const std::uint32_t end = std::min(first + stretch, width);
      if (std::equal(row + first, row + end, above + first)) continue;
      for (std::uint32_t x = first; x < end; ++x) {
        if (row[x] != above[x]) changes[x].push_back(y);
      }
    }
  }
  return changes;
}

}  // namespace

std::vector<std::string> encode_masks(const Picture& picture) {
  struct Runs {
    std::vector<std::uint32_t> lengths;
    std::uint32_t end = 0;
  };
  const auto [width, height] = picture.camera.size;
  std::vector<Runs> all(picture.labels.size());
  std::uint32_t id = 0;
  std::uint32_t start = 0;
  const auto close_run = [&](std::uint32_t end) {
    if (id == 0) return;
    const auto label = std::ranges::lower_bound(picture.labels, id, {}, &Label::id);
    Runs& runs = all[label - picture.labels.begin()];
    runs.lengths.insert(runs.lengths.end(), {start - runs.end, end - start});
    runs.end = end;
  };
  const std::vector<std::vector<std::uint32_t>> changes = changes_down_columns(picture);
  for (std::uint32_t x = 0; x < width; ++x) {
    for (const std::uint32_t y : changes[x]) {
      const std::uint32_t here = picture.mask[std::size_t{y} * width + x];
      if (here == id) continue;
      close_run(x * height + y);
      id = here;
      start = x * height + y;
    }
  }
  close_run(width * height);

  std::vector<std::string> masks;
  masks.reserve(all.size());
  for (Runs& runs : all) {
    if (runs.end < width * height) runs.lengths.push_back(width * height - runs.end);
    masks.push_back(to_text(runs.lengths));
  }
  return masks;
}

std::optional<std::vector<std::uint32_t>> decode_runs(std::string_view text, std::uint64_t pixels) {
  std::vector<std::uint32_t> runs;
  auto left = static_cast<std::int64_t>(pixels);
  std::int64_t number = 0;
  int shift = 0;
  for (const char letter : text) {
    const std::int64_t code = letter - first_letter;
    if (code < 0 || code >= 2 * more_bit || shift > 32) return std::nullopt;
    number |= (code & digit_mask) << shift;
    shift += digit_bits;
    if ((code & more_bit) != 0) continue;
    if ((code & sign_bit) != 0) number -= std::int64_t{1} << shift;
    if (runs.size() >= plain_runs) number += runs[runs.size() - 2];
    if (number < 0 || number > left) return std::nullopt;
    runs.push_back(static_cast<std::uint32_t>(number));
    left -= number;
    number = shift = 0;
  }
  if (left != 0 || shift != 0) return std::nullopt;
  return runs;
}

}  // namespace populace::formats
