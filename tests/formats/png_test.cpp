#include "formats/png.hpp"

#include <bit>

#include <gtest/gtest.h>

#include "assets/png_image.hpp"
#include "core/random.hpp"

namespace populace::formats {
namespace {

/// By libspng and zlib, which check every code and checksum.
PngImage read(const std::string& file) {
  return decode_png(file, {"made.png"}, [](const PngHeader& /*header*/) {});
}

void expect_the_same_back(const RgbImage& image) {
  EXPECT_TRUE(read(encode_png(image)).bytes == image.bytes) << image.width << " x " << image.height;
}

TEST(PngFiles, KeepNoiseOfAnySizeAlsoAcrossBands) {
  Random random(1);
  for (const auto& [width, height] : {std::pair(1, 1), {2, 7}, {9, 1}, {333, 600}, {90'000, 3}}) {
    RgbImage image{width, height, std::vector<std::uint8_t>(std::size_t{3} * width * height)};
    for (std::uint8_t& byte : image.bytes) byte = random.below(256);
    expect_the_same_back(image);
  }
}

TEST(PngFiles, KeepRunsOfEveryLength) {
  RgbImage image{200, 1, {}};
  for (int run = 0; run < 600; ++run) {
    image.bytes.assign(600, 0);
    image.bytes[run] = 9;
    expect_the_same_back(image);
  }
}

// Counts that double would give Huffman's rarest code 17 bits, and deflate allows 15.
TEST(PngFiles, KeepBytesThatAreVeryRare) {
  RgbImage image{1 << 16, 1, std::vector<std::uint8_t>(3 << 16)};
  for (std::uint32_t at = 3; at < image.bytes.size(); ++at) {
    image.bytes[at] = image.bytes[at - 3] + 1 + std::countr_zero(at);
  }
  expect_the_same_back(image);
}

TEST(PngFiles, KeepSixteenBitIdsInLittleRoom) {
  constexpr std::size_t width = 700, height = 500;
  std::vector<std::uint32_t> ids(width * height);
  for (std::size_t at = 0; at < ids.size(); ++at) {
    ids[at] = (at % width + at / width) / 150 * 8'191;
  }
  const std::string file = encode_png(ids, width);
  EXPECT_LT(file.size(), ids.size() / 20);
  const PngImage image = read(file);
  for (std::size_t at = 0; at < ids.size(); ++at) ASSERT_EQ(image.sample(at, 0), ids[at]) << at;
}

}  // namespace
}  // namespace populace::formats
