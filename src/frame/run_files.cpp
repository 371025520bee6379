#include "frame/run_files.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/coco.hpp"
#include "formats/preview.hpp"
#include "formats/yolo.hpp"
#include "frame/picture_files.hpp"
#include "scene/description.hpp"

namespace populace::frame {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view coco_file = "coco.json";
constexpr std::string_view yolo_file = "data.yaml";
constexpr std::string_view sheet_file = "contact_sheet.png";

/// Gives the sink a file in pieces of a useful size.
class Pieces {
 public:
  Pieces(std::string_view name, const FileSink& sink) : name_(name), sink_(sink) {}

  Pieces& operator<<(std::string_view text) {
    constexpr std::size_t enough = 256 * 1024;
    if (text_.append(text).size() >= enough) flush();
    return *this;
  }
  void flush() {
    sink_(name_, text_);
    text_.clear();
  }

 private:
  std::string_view name_;
  const FileSink& sink_;
  std::string text_;
};

class RunFiles {
 public:
  RunFiles(const scene::Description& scene, const fs::path& folder, std::uint64_t first_frame,
           std::uint64_t end_frame, const FileSink& sink)
      : scene_(scene),
        imaging_(*scene.imaging),
        folder_(folder),
        first_frame_(first_frame),
        end_frame_(end_frame),
        sink_(sink),
        sizes_(camera_sizes(scene)) {}

  /// The annotations come before the images, so that no record is read twice.
  void write_coco() {
    const formats::CocoWriter coco(imaging_);
    Pieces out(coco_file, sink_);
    out << "{\n" << coco.head(read(first_frame_).seed) << "\"annotations\": [";
    std::string_view separator = "\n  ";
    for (std::uint64_t frame = first_frame_; frame < end_frame_; ++frame) {
      for (const formats::ImageRecord& image : read(frame).images) {
        for (std::size_t place = 0; place < image.labels.size(); ++place) {
          out << std::exchange(separator, ",\n  ") << coco.annotation(frame, image, place);
        }
      }
    }
    out << "\n],\n\"images\": [";
    separator = "\n  ";
    for_each_image([&](std::uint64_t frame, std::uint32_t camera) {
      out << std::exchange(separator, ",\n  ")
          << coco.image(frame, camera, sizes_[camera], file(Output::rgb, frame, camera));
      return true;
    });
    (out << "\n]\n}\n").flush();
  }

  void write_yolo() {
    std::array<bool, 2> has_images{};
    for (const bool validates : {false, true}) {
      Pieces out(validates ? formats::validation_list : formats::training_list, sink_);
      for_each_image([&](std::uint64_t frame, std::uint32_t camera) {
        if (formats::is_for_validation(frame, imaging_.labels.validation) == validates) {
          // Only with "./" does Ultralytics start from the list's own folder.
          out << "./" << file(Output::rgb, frame, camera) << "\n";
          has_images[validates ? 1 : 0] = true;
        }
        return true;
      });
      out.flush();
    }
    sink_(yolo_file, formats::write_yolo_settings(imaging_, has_images[0], has_images[1]));
  }

  void write_sheet() {
    formats::ContactSheet sheet;
    for_each_image([&](std::uint64_t frame, std::uint32_t camera) {
      const fs::path preview = folder_ / file(Output::preview, frame, camera);
      sheet.add(read_rgb_image(preview, sizes_[camera]), preview.stem().string());
      return !sheet.is_full();
    });
    sink_(sheet_file, formats::encode_png(sheet.draw()));
  }

 private:
  [[nodiscard]] std::string file(Output output, std::uint64_t frame, std::uint32_t camera) const {
    return camera_file(scene_, output, frame, imaging_.camera_names[camera]);
  }

  [[nodiscard]] bool is_of_scene(const formats::ImageRecord& image) const {
    const auto is_known = [&](const Label& label) {
      return imaging_.class_number(label.class_name) == label.class_number;
    };
    return image.camera_index < sizes_.size() && image.size == sizes_[image.camera_index] &&
           image.camera == imaging_.camera_names[image.camera_index] &&
           std::ranges::all_of(image.labels, is_known);
  }

  /// Frames are first read in order.
  formats::LabelRecord read(std::uint64_t frame) {
    const fs::path path = folder_ / label_record_file(frame);
    formats::LabelRecord record = formats::read_label_record(path);
    const std::size_t start = (frame - first_frame_) * sizes_.size();
    has_image_.resize(std::max(has_image_.size(), start + sizes_.size()));
    for (const formats::ImageRecord& image : record.images) {
      if (record.frame != frame || !is_of_scene(image)) {
        throw InputError({path.string()}, "these are the labels of another frame or scene");
      }
      has_image_[start + image.camera_index] = true;
    }
    return record;
  }

  /// Until `visit(frame, camera)` returns false.
  void for_each_image(const std::function<bool(std::uint64_t, std::uint32_t)>& visit) {
    std::size_t at = 0;
    for (std::uint64_t frame = first_frame_; frame < end_frame_; ++frame) {
      if (at == has_image_.size()) read(frame);
      for (std::uint32_t camera = 0; camera < sizes_.size(); ++camera) {
        if (has_image_[at++] && !visit(frame, camera)) return;
      }
    }
  }

  const scene::Description& scene_;
  const scene::Imaging& imaging_;
  const fs::path& folder_;
  std::uint64_t first_frame_;
  std::uint64_t end_frame_;
  const FileSink& sink_;
  std::vector<std::array<std::uint32_t, 2>> sizes_;  ///< By camera.
  std::vector<bool> has_image_;                      ///< By frame that was read, then by camera.
};

}  // namespace

std::vector<std::string_view> run_file_names(std::span<const Output> outputs) {
  std::vector<std::string_view> names;
  if (has(outputs, Output::coco)) names.push_back(coco_file);
  if (has(outputs, Output::yolo)) {
    names.insert(names.end(), {formats::training_list, formats::validation_list, yolo_file});
  }
  if (has(outputs, Output::preview)) names.push_back(sheet_file);
  return names;
}

void write_run_files(const scene::Description& scene, std::span<const Output> outputs,
                     const fs::path& folder, std::uint64_t first_frame, std::uint64_t end_frame,
                     const FileSink& sink) {
  if (!needs_pictures(outputs)) return;
  RunFiles files(scene, folder, first_frame, end_frame, sink);
  if (has(outputs, Output::coco)) files.write_coco();
  if (has(outputs, Output::yolo)) files.write_yolo();
  if (has(outputs, Output::preview)) files.write_sheet();
}

}  // namespace populace::frame
