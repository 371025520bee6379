#include "frame/picture_files.hpp"

#include <fmt/core.h>

#include "assets/png_image.hpp"
#include "core/files.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "formats/coco.hpp"
#include "formats/exr.hpp"
#include "formats/jpeg.hpp"
#include "formats/preview.hpp"
#include "formats/yolo.hpp"
#include "frame/outputs.hpp"
#include "render/labeller.hpp"

namespace populace::frame {
namespace {

constexpr std::uint64_t most_mask_ids = 65'535;

formats::RgbImage image_of(const Camera& camera, std::vector<std::uint8_t> bytes) {
  return {static_cast<int>(camera.size[0]), static_cast<int>(camera.size[1]), std::move(bytes)};
}

/// From -1 to 1 as 0 to 255, and black for nothing.
formats::RgbImage normals_image(const Picture& picture) {
  std::vector<std::uint8_t> bytes(3 * picture.normals.size());
  for (std::size_t pixel = 0; pixel < picture.normals.size(); ++pixel) {
    for (std::size_t axis = 0; axis < 3 && picture.depth[pixel] > 0; ++axis) {
      bytes[3 * pixel + axis] =
          static_cast<std::uint8_t>(picture.normals[pixel][axis] * 127.5F + 128);
    }
  }
  return image_of(picture.camera, std::move(bytes));
}

std::string encode_color(const formats::RgbImage& image, const scene::RenderSettings& settings) {
  if (settings.format == scene::RenderSettings::Format::png) return formats::encode_png(image);
  return formats::encode_jpeg(image, static_cast<int>(settings.jpeg_quality));
}

/// `color` is the picture's own. Only YOLO reads the `record`.
std::string encode(Output output, const Picture& picture, const formats::RgbImage& color,
                   const formats::ImageRecord& record, const scene::Imaging& imaging) {
  const auto [width, height] = picture.camera.size;
  switch (output) {
    case Output::depth:
      return formats::encode_exr(picture.depth, width, height);
    case Output::normals:
      return formats::encode_png(normals_image(picture));
    case Output::masks:
      return formats::encode_png(picture.mask, static_cast<int>(width));
    case Output::yolo:
      return formats::write_yolo_rows(record, picture.mask, imaging.labels.yolo);
    case Output::preview:
      return encode_color(formats::draw_preview(picture), imaging.render);
    default:
      return encode_color(color, imaging.render);
  }
}

/// A picture's files, made side by side. Its labels are added to `record`.
std::vector<File> encode_all(Picture picture, std::span<const Output> outputs,
                             const scene::Description& scene, formats::LabelRecord& record) {
  std::vector<Output> wanted;
  for (const OutputKind& kind : output_kinds) {
    if (is_by_camera(kind.output) && has(outputs, kind.output)) wanted.push_back(kind.output);
  }
  const formats::RgbImage color = image_of(
      picture.camera, has(outputs, Output::preview) ? picture.rgb : std::move(picture.rgb));
  formats::ImageRecord& labels = record.images.emplace_back();
  std::vector<File> files(wanted.size());
  const auto make = [&](std::size_t index) {
    files[index] = {camera_file(scene, wanted[index], record.frame, picture.camera.name),
                    encode(wanted[index], picture, color, labels, *scene.imaging)};
  };
  parallel_for(wanted.size() + 1, [&](std::size_t index) {
    if (index == wanted.size()) {
      labels = formats::record_of(picture);
      const auto yolo = std::ranges::find(wanted, Output::yolo);
      if (yolo != wanted.end()) make(yolo - wanted.begin());
    } else if (wanted[index] != Output::yolo) {
      make(index);
    }
  });
  return files;
}

void check_mask_ids(const scene::LoadedScene& scene, const Arrangement& arrangement) {
  const std::uint64_t ids =
      scene::first_part_id(scene.description, arrangement) - 1 + scene.imaging->parts.size();
  if (ids <= most_mask_ids) return;
  throw RunError(fmt::format(
      "frame {} has {} ids, and a 16-bit mask holds {}; place fewer, or write 'coco' in place of "
      "'masks', which holds the masks too",
      arrangement.frame, with_commas(ids), with_commas(most_mask_ids)));
}

PngImage read_png(const std::filesystem::path& file, const std::array<std::uint32_t, 2>& size,
                  int bit_depth, std::size_t channels) {
  const Location where{file.string()};
  const std::string bytes = read_camera_file(file, size);
  if (!bytes.starts_with("\x89PNG")) throw InputError(where, "this is not a PNG file");
  PngImage image = decode_png(bytes, where, [&](const PngHeader& header) {
    if (header.width == size[0] && header.height == size[1]) return;
    throw InputError(where, fmt::format("the image is {} x {} pixels, not {} x {}", header.width,
                                        header.height, size[0], size[1]));
  });
  if (image.bit_depth == bit_depth && image.channels == channels) return image;
  throw InputError(where, fmt::format("the image does not have {} of {} bits",
                                      counted(channels, "channel"), bit_depth));
}

}  // namespace

std::vector<File> picture_files(const render::Renderer& renderer, const scene::LoadedScene& scene,
                                const Arrangement& arrangement, std::span<const Output> outputs) {
  if (has(outputs, Output::masks)) check_mask_ids(scene, arrangement);
  const PictureOptions options{.rgb = has(outputs, Output::rgb) || has(outputs, Output::preview),
                               .normals = has(outputs, Output::normals)};
  const render::Labeller labeller(renderer, scene, arrangement);
  formats::LabelRecord record{arrangement.frame, arrangement.seed, {}};
  std::vector<File> files;
  for (const Camera& camera : arrangement.cameras) {
    Picture picture = labeller.picture(camera, options);
    if (has(outputs, Output::coco) && picture.labels.size() >= formats::coco_ids_per_image) {
      throw RunError(fmt::format(
          "camera {} sees {} labels in frame {}, and COCO's ids allow {} an image; raise "
          "labels.min_pixels, or list a class in labels.ignore",
          quote(camera.name), with_commas(picture.labels.size()), arrangement.frame,
          with_commas(formats::coco_ids_per_image - 1)));
    }
    std::vector<File> more = encode_all(std::move(picture), outputs, scene.description, record);
    files.insert(files.end(), std::make_move_iterator(more.begin()),
                 std::make_move_iterator(more.end()));
  }
  files.push_back({label_record_file(arrangement.frame), formats::write_label_record(record)});
  return files;
}

std::string read_camera_file(const std::filesystem::path& file,
                             const std::array<std::uint32_t, 2>& size) {
  // YOLO's outlines around single pixels take the most.
  constexpr std::uint64_t most_bytes_a_pixel = 128;
  const std::uint64_t limit = 64 * mebibyte + most_bytes_a_pixel * size[0] * size[1];
  return read_file(file, std::min(limit, 2048 * mebibyte));
}

std::vector<std::array<std::uint32_t, 2>> camera_sizes(const scene::Description& scene) {
  std::vector<std::array<std::uint32_t, 2>> sizes;
  for (const scene::CameraRule& rule : scene.imaging->cameras) {
    sizes.insert(sizes.end(), rule.names.size(), rule.size);
  }
  return sizes;
}

formats::RgbImage read_rgb_image(const std::filesystem::path& file,
                                 const std::array<std::uint32_t, 2>& size) {
  const auto width = static_cast<int>(size[0]), height = static_cast<int>(size[1]);
  if (file.extension() == ".png") return {width, height, read_png(file, size, 8, 3).bytes};
  auto image = formats::decode_jpeg(read_camera_file(file, size), width, height);
  if (image) return std::move(*image);
  throw InputError({file.string()},
                   fmt::format("this is not a whole JPEG file of {} x {} pixels", width, height));
}

std::vector<std::uint32_t> read_mask(const std::filesystem::path& file,
                                     const std::array<std::uint32_t, 2>& size) {
  const PngImage image = read_png(file, size, 16, 1);
  std::vector<std::uint32_t> ids(std::size_t{size[0]} * size[1]);
  for (std::size_t pixel = 0; pixel < ids.size(); ++pixel) ids[pixel] = image.sample(pixel, 0);
  return ids;
}

}  // namespace populace::frame
