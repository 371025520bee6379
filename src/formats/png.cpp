#include "formats/png.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <span>
#include <string_view>

#include <libdeflate.h>
#include <zlib.h>

#include "core/parallel.hpp"

namespace populace::formats {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
constexpr std::string_view zlib_header = "\x78\x01";
constexpr std::uint8_t paeth_filter = 4;
/// Rows are packed in bands of about this many bytes, which threads share and the cache holds.
constexpr std::size_t band_size = std::size_t{1} << 18U;
constexpr char grey_type = 0;
constexpr char rgb_type = 2;
constexpr std::size_t frame_size = 12;  // A chunk's length, type and checksum.

void append_word(std::string& out, std::size_t value) {
  for (const unsigned shift : {24U, 16U, 8U, 0U}) out += static_cast<char>(value >> shift);
}

void append_chunk(std::string& out, std::string_view type, std::string_view data) {
  append_word(out, data.size());
  const std::size_t start = out.size();
  out.append(type).append(data);
  append_word(out, libdeflate_crc32(0, &out[start], out.size() - start));
}

/// Each byte less the nearest to a guess among those to its left, above, and above that left.
void filter(const std::uint8_t* row, const std::uint8_t* above, std::size_t length,
            std::size_t pixel, std::uint8_t* out) {
  const auto distance = [](std::int16_t step) { return std::max<std::int16_t>(step, -step); };
  *out++ = paeth_filter;
  for (std::size_t x = 0; x < pixel; ++x) out[x] = row[x] - above[x];
  if (std::equal(row, row + length, above)) {
    std::fill_n(out, length, 0);
    return;
  }
  for (std::size_t x = pixel; x < length; ++x) {
    const std::int16_t left = row[x - pixel], up = above[x], corner = above[x - pixel];
    const std::int16_t to_left = distance(up - corner), to_up = distance(left - corner);
    const std::int16_t to_corner = distance(left + up - 2 * corner);
    const std::int16_t other = to_up <= to_corner ? up : corner;
    out[x] = row[x] - (to_left <= std::min(to_up, to_corner) ? left : other);
  }
}

struct Band {
  std::string chunk;
  std::size_t size = 0;        ///< Before it was packed.
  std::uint32_t checksum = 1;  ///< Adler's, of those bytes.
};

/// Appends a piece of a deflate stream. zlib's pieces can be made apart and joined, as libdeflate's
/// cannot. Runs are all that filtered rows repeat, and quick to find.
void append_deflated(std::string& out, std::span<std::uint8_t> bytes, bool is_last) {
  constexpr int bare_stream = -15, memory_level = 8, room_for_flush = 16;
  z_stream stream{};
  if (deflateInit2(&stream, 1, Z_DEFLATED, bare_stream, memory_level, Z_RLE) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::size_t start = out.size();
  out.resize(start + deflateBound(&stream, bytes.size()) + room_for_flush);
  stream.next_in = bytes.data();
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(&out[start]);
  stream.avail_out = out.size() - start;
  deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
  out.resize(start + stream.total_out);
  deflateEnd(&stream);
}

std::uint32_t checksum_of(std::span<const Band> bands) {
  uLong checksum = 1;
  for (const Band& band : bands) checksum = adler32_combine(checksum, band.checksum, band.size);
  return checksum;
}

/// `copy_row(y, out)` writes a row's bytes, of which a pixel has `pixel`.
std::string encode(int width, int height, char bits, char color_type, std::size_t pixel,
                   const auto& copy_row) {
  const std::size_t length = pixel * width;
  const int band_rows = static_cast<int>(band_size / length) + 1;
  std::vector<Band> bands((height + band_rows - 1) / band_rows);
  parallel_for(bands.size(), [&](std::size_t index) {
    const int top = static_cast<int>(index) * band_rows, rows = std::min(band_rows, height - top);
    std::vector<std::uint8_t> row(length), above(length), filtered((length + 1) * rows);
    if (top > 0) copy_row(top - 1, above.data());
    for (int y = 0; y < rows; ++y, row.swap(above)) {
      copy_row(top + y, row.data());
      filter(row.data(), above.data(), length, pixel, &filtered[y * (length + 1)]);
    }
    std::string data(index == 0 ? zlib_header : "");
    append_deflated(data, filtered, index + 1 == bands.size());
    Band& band = bands[index];
    append_chunk(band.chunk, "IDAT", data);
    band.size = filtered.size();
    band.checksum = libdeflate_adler32(1, filtered.data(), filtered.size());
  });

  std::string header, checksum, end;
  append_word(header, width);
  append_word(header, height);
  header += {bits, color_type, 0, 0, 0};  // Deflate, filters by row, no interlacing.
  append_word(checksum, checksum_of(bands));
  append_chunk(end, "IDAT", checksum);
  append_chunk(end, "IEND", "");

  std::string out(signature);
  append_chunk(out, "IHDR", header);
  std::size_t size = out.size() + end.size();
  for (const Band& band : bands) size += band.chunk.size();
  out.reserve(size);
  for (const Band& band : bands) out += band.chunk;
  out += end;
  return out;
}

}  // namespace

std::string encode_png(const RgbImage& image) {
  const std::size_t length = std::size_t{3} * image.width;
  return encode(image.width, image.height, 8, rgb_type, 3, [&](int y, std::uint8_t* out) {
    std::copy_n(&image.bytes[y * length], length, out);
  });
}

std::string encode_png(std::span<const std::uint32_t> values, int width) {
  const auto height = static_cast<int>(values.size() / width);
  return encode(width, height, 16, grey_type, 2, [&](std::size_t y, std::uint8_t* out) {
    for (const std::uint32_t value : values.subspan(y * width, width)) {
      *out++ = value >> 8U;
      *out++ = value;
    }
  });
}

std::vector<std::string_view> bare_png_pieces(std::string_view file) {
  if (!file.starts_with(signature)) return {file};
  std::vector<std::string_view> pieces = {signature};
  for (std::string_view rest = file.substr(signature.size()); rest.size() >= frame_size;) {
    std::size_t length = 0;
    for (const unsigned char byte : rest.substr(0, 4)) length = length << 8U | byte;
    if (length > rest.size() - frame_size) break;
    const std::string_view type = rest.substr(4, 4);
    const bool is_critical = type[0] < 'a';
    if (is_critical || type == "tRNS") pieces.push_back(rest.substr(0, frame_size + length));
    if (type == "IEND") return pieces;
    rest.remove_prefix(frame_size + length);
  }
  return {file};
}

}  // namespace populace::formats
