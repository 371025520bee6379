#include "frame/picture_checks.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/exr.hpp"
#include "formats/plain_text.hpp"
#include "formats/quick_json.hpp"
#include "formats/run_lengths.hpp"
#include "formats/yolo.hpp"
#include "frame/outputs.hpp"
#include "frame/picture_files.hpp"

namespace populace::frame {
namespace {

namespace fs = std::filesystem;
using formats::ImageRecord;
using formats::QuickJson;
using Size = std::array<std::uint32_t, 2>;

/// What the manifest and the scene say can be in a frame's pictures.
struct Expected {
  struct Object {
    std::string class_name;
    bool is_person = false;
    std::optional<std::uint32_t> wearer{};
    std::optional<Vec3> center{};  ///< Of a placement's bounds.
  };

  Expected(const scene::LoadedScene& scene, const fs::path& manifest_file) {
    const formats::QuickJsonFile manifest(manifest_file);
    const QuickJson root = manifest.root();
    seed = root["seed"].whole();
    for (const QuickJson& camera : root.any_items("cameras")) {
      const std::vector<QuickJson> size = camera["size"].items(2);
      cameras.emplace_back(camera["name"].text(), Size{size[0].count(), size[1].count()});
      auto& rows = to_cameras[cameras.back().first];
      for (const QuickJson& row : camera["world_to_camera"].items(4))
        rows.push_back(row.numbers<4>());
    }
    std::uint32_t last_id = 0;
    for (const QuickJson& placement : root["placements"].items()) {
      const std::uint32_t id = placement["id"].count();
      ++last_id;
      if (placement["representation"].text() != "marker") {
        objects[id] = {std::string(placement["class"].text()),
                       placement.find("person").has_value(),
                       {},
                       to_vec3(placement["bounds"]["center"].numbers<3>())};
      }
      for (const QuickJson& item : placement.any_items("worn")) {
        if (!item.find("id")) continue;
        objects[item["id"].count()] = {std::string(item["class"].text()), false, id};
        ++last_id;
      }
    }
    for (const scene::ClassedPart& part : scene.imaging->parts)
      objects[++last_id] = {part.class_name};
  }

  /// Whether the label's 3D box is where the manifest puts its object.
  [[nodiscard]] bool is_in_place(const Label& label, const std::string& camera) const {
    constexpr double tolerance = 1e-3;
    const std::optional<Vec3>& center = objects.at(label.id).center;
    for (std::size_t axis = 0; center && axis < 3; ++axis) {
      const auto [x, y, z, shift] = to_cameras.at(camera)[axis];
      const double seen = glm::dot(Vec3(x, y, z), *center) + shift;
      if (std::abs(seen - label.box_3d.center[axis]) > tolerance) return false;
    }
    return true;
  }

  std::uint64_t seed = 0;
  std::map<std::string, std::vector<std::array<double, 4>>> to_cameras;
  std::vector<std::pair<std::string, Size>> cameras;
  std::map<std::uint32_t, Object> objects;
};

PixelBox around(const PixelBox& a, const PixelBox& b) {
  const std::uint32_t left = std::min(a.left, b.left), top = std::min(a.top, b.top);
  return {left, top, std::max(a.left + a.width, b.left + b.width) - left,
          std::max(a.top + a.height, b.top + b.height) - top};
}

/// YOLO's rows with their classes alone.
std::string without_outlines(std::string_view rows) {
  std::string classes;
  bool is_in_class = true;
  for (const char letter : rows) {
    is_in_class = letter == '\n' || (is_in_class && letter != ' ');
    if (is_in_class) classes += letter;
  }
  return classes;
}

class Checker {
 public:
  Checker(const scene::Description& scene, const Expected& expected,
          std::span<const Output> outputs, const fs::path& folder, std::uint64_t frame,
          bool is_of_this_version)
      : scene_(scene),
        imaging_(*scene.imaging),
        expected_(expected),
        outputs_(outputs),
        folder_(folder),
        frame_(frame),
        is_of_this_version_(is_of_this_version) {}

  std::vector<Fault> check() {
    std::optional<formats::LabelRecord> record;
    read(label_record_file(frame_),
         [&](const fs::path& file) { record = formats::read_label_record(file); });
    if (record && !is_of_manifest(*record)) {
      fault(label_record_file(frame_), "its frame, seed or cameras are not the manifest's");
      record.reset();
    }
    const std::vector<Size> sizes = camera_sizes(scene_);
    const std::vector<std::string>& names = imaging_.camera_names;
    for (std::size_t i = 0; i < expected_.cameras.size(); ++i) {
      const auto& [name, size] = expected_.cameras[i];
      // The auditor reports any other camera, whose size may be beyond all limits.
      const auto known = std::ranges::find(names, name);
      if (known == names.end() || size != sizes[known - names.begin()]) continue;
      check_camera(name, size, record ? &record->images[i] : nullptr);
    }
    return std::move(faults_);
  }

 private:
  void fault(const std::string& file, const std::string& message,
             std::vector<std::uint64_t> ids = {}) {
    faults_.push_back({frame_, "labels", std::move(ids), file + ": " + message});
  }

  /// Calls `reader` with the file's full path, and notes what it throws.
  void read(const std::string& file, const std::function<void(const fs::path&)>& reader) {
    std::error_code ignored;
    if (!fs::is_regular_file(folder_ / file, ignored)) {
      faults_.push_back({frame_, "files", {}, file + " is missing"});
      return;
    }
    try {
      reader(folder_ / file);
    } catch (const InputError& error) {
      const std::string_view message = error.what();
      const std::size_t start = std::min(error.location().prefix("").size(), message.size());
      faults_.push_back({frame_, "files", {}, fmt::format("{}: {}", file, message.substr(start))});
    }
  }

  [[nodiscard]] bool is_of_manifest(const formats::LabelRecord& record) const {
    const auto is_same = [&](const ImageRecord& image, const auto& camera) {
      return image.camera == camera.first && image.size == camera.second &&
             image.camera_index < imaging_.camera_names.size() &&
             image.camera == imaging_.camera_names[image.camera_index];
    };
    return record.frame == frame_ && record.seed == expected_.seed &&
           std::ranges::equal(record.images, expected_.cameras, is_same);
  }

  void check_camera(const std::string& camera, const Size& size, const ImageRecord* image) {
    const auto with = [&](Output output, const std::function<void(const fs::path&)>& reader) {
      if (has(outputs_, output)) read(camera_file(scene_, output, frame_, camera), reader);
    };
    for (const Output output : {Output::rgb, Output::normals, Output::preview}) {
      with(output, [&](const fs::path& file) { read_rgb_image(file, size); });
    }
    with(Output::depth, [&](const fs::path& file) {
      if (formats::is_whole_depth_exr(read_camera_file(file, size), size[0], size[1])) return;
      throw InputError(
          {file.string()},
          fmt::format("this is not a whole depth image of {} x {} pixels", size[0], size[1]));
    });

    // Other files are held against the record only if it is sound.
    const std::size_t faults_before = faults_.size();
    const std::vector<std::uint32_t> mask =
        image != nullptr ? check_labels(*image) : decltype(mask)();
    const bool is_sound = image != nullptr && faults_.size() == faults_before;
    with(Output::masks, [&](const fs::path& file) {
      const std::vector<std::uint32_t> found = read_mask(file, size);
      if (is_sound) compare_masks(*image, mask, found);
    });
    with(Output::yolo, [&](const fs::path& file) {
      const std::string found = formats::plain_text(read_camera_file(file, size));
      if (is_sound) compare_rows(*image, mask, found);
    });
  }

  /// Returns the mask that the labels give.
  std::vector<std::uint32_t> check_labels(const ImageRecord& image) {
    std::vector<std::uint32_t> mask(std::size_t{image.size[0]} * image.size[1]);
    std::map<std::uint32_t, PixelBox> shown;
    for (const Label& label : image.labels) {
      shown[label.id] = label.visible_box;
      if (const auto wearer = shown.find(label.wearer.value_or(0)); wearer != shown.end()) {
        wearer->second = around(wearer->second, label.visible_box);
      }
    }
    for (std::size_t i = 0; i < image.labels.size(); ++i) {
      const Label& label = image.labels[i];
      std::string wrong = against_scene(label, shown[label.id]);
      if (wrong.empty() && !expected_.is_in_place(label, image.camera)) {
        wrong = "the label's 3D box is not where the manifest has its object";
      }
      if (wrong.empty()) wrong = paint(label, image.masks[i], image.size, mask);
      if (wrong.empty()) continue;
      fault(label_record_file(frame_), fmt::format("in camera {}, {}", quote(image.camera), wrong),
            {label.id});
    }
    return mask;
  }

  /// What is wrong, if anything. `shown` is around the masks of the label and of what it wears.
  [[nodiscard]] std::string against_scene(const Label& label, const PixelBox& shown) const {
    const auto found = expected_.objects.find(label.id);
    if (found == expected_.objects.end()) return "the manifest shows nothing with the label's id";
    const Expected::Object& object = found->second;
    if (label.class_name != object.class_name) {
      return fmt::format("the label's class is {}, and the manifest's is {}",
                         quote(label.class_name), quote(object.class_name));
    }
    if (imaging_.class_number(label.class_name) != label.class_number) {
      return fmt::format("{} is not the scene's class {}", quote(label.class_name),
                         label.class_number);
    }
    if (label.wearer != object.wearer) return "the label's wearer is not the manifest's";
    if (label.keypoints.empty() == object.is_person)
      return "people, and they alone, have keypoints";
    const scene::LabelSettings& settings = imaging_.labels;
    if (label.pixels < settings.min_pixels || label.unoccluded < settings.min_unoccluded ||
        label.in_frame < settings.min_in_frame) {
      return "the label is below a threshold of the scene";
    }
    if (label.unoccluded > 1 || label.in_frame > 1) return "a share is above 1";
    const bool is_whole = settings.boxes == scene::LabelSettings::Boxes::whole;
    if (label.box != (is_whole ? around(label.box, shown) : shown)) {
      return "the label's box does not fit its visible box";
    }
    return {};
  }

  /// Adds a label to `mask`. Returns what is wrong, if anything.
  static std::string paint(const Label& label, const std::string& counts, const Size& size,
                           std::vector<std::uint32_t>& mask) {
    const auto runs = formats::decode_runs(counts, mask.size());
    if (!runs) return "the label's mask is damaged";
    std::uint32_t at = 0, pixels = 0;
    glm::uvec2 min(UINT32_MAX), max(0);
    for (std::size_t run = 0; run < runs->size(); at += (*runs)[run++]) {
      for (std::uint32_t i = at; run % 2 == 1 && i < at + (*runs)[run]; ++i, ++pixels) {
        const glm::uvec2 pixel(i / size[1], i % size[1]);
        if (std::exchange(mask[std::size_t{pixel.y} * size[0] + pixel.x], label.id) != 0) {
          return "the label's mask overlaps another";
        }
        min = glm::min(min, pixel);
        max = glm::max(max, pixel + 1U);
      }
    }
    if (pixels != label.pixels) {
      return fmt::format("the label counts {}, and its mask has {}", counted(label.pixels, "pixel"),
                         with_commas(pixels));
    }
    if (label.visible_box == PixelBox{min.x, min.y, max.x - min.x, max.y - min.y}) return {};
    return "the label's visible box is not the extent of its mask";
  }

  void compare_masks(const ImageRecord& image, const std::vector<std::uint32_t>& recorded,
                     const std::vector<std::uint32_t>& found) {
    constexpr std::size_t most_named = 10;
    std::vector<std::uint64_t> ids;
    std::size_t pixels = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (found[i] == recorded[i]) continue;
      ++pixels;
      for (const std::uint32_t id : {recorded[i], found[i]}) {
        if (id != 0 && ids.size() < most_named && std::ranges::count(ids, id) == 0)
          ids.push_back(id);
      }
    }
    if (pixels == 0) return;
    std::ranges::sort(ids);
    fault(camera_file(scene_, Output::masks, frame_, image.camera),
          fmt::format("it differs from the labels' masks in {}", counted(pixels, "pixel")), ids);
  }

  void compare_rows(const ImageRecord& image, const std::vector<std::uint32_t>& mask,
                    const std::string& found) {
    const std::string rows = formats::write_yolo_rows(image, mask, imaging_.labels.yolo);
    if (found == rows) return;
    if (!is_of_this_version_ && imaging_.labels.yolo == scene::LabelSettings::Task::segment &&
        without_outlines(found) == without_outlines(rows)) {
      return;
    }
    const std::string file = camera_file(scene_, Output::yolo, frame_, image.camera);
    const std::size_t row = std::count(rows.begin(), std::ranges::mismatch(rows, found).in1, '\n');
    if (found.empty()) {
      fault(file, "it is empty; delete it, and run again with --resume");
    } else if (row == image.labels.size()) {
      fault(file, fmt::format("it goes on after the rows of its {}", counted(row, "label")));
    } else {
      fault(file, fmt::format("row {} is not its label's", row + 1), {image.labels[row].id});
    }
  }

  const scene::Description& scene_;
  const scene::Imaging& imaging_;
  const Expected& expected_;
  std::span<const Output> outputs_;
  const fs::path& folder_;
  std::uint64_t frame_;
  bool is_of_this_version_;
  std::vector<Fault> faults_;
};

}  // namespace

std::vector<Fault> check_picture_files(const scene::LoadedScene& scene,
                                       std::span<const Output> outputs, const fs::path& folder,
                                       std::uint64_t frame, bool is_of_this_version) {
  if (!needs_pictures(outputs)) return {};
  std::optional<Expected> expected;
  try {
    expected.emplace(scene, folder / frame_file(Output::manifest, frame));
  } catch (const InputError& error) {
    return {{frame, "format", {}, error.what()}};
  }
  return Checker(scene.description, *expected, outputs, folder, frame, is_of_this_version).check();
}

}  // namespace populace::frame
