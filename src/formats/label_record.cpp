#include "formats/label_record.hpp"

#include <algorithm>

#include "formats/quick_json.hpp"
#include "formats/run_lengths.hpp"

namespace populace::formats {
namespace {

constexpr std::uint64_t most_pixels = 1U << 28U;
constexpr auto rows = JsonWriter::Layout::rows;

void write_label(JsonWriter& json, const Label& label, const std::string& mask) {
  json.begin_object().field("id", label.id).field("class", label.class_name);
  json.field("class_number", label.class_number);
  if (label.wearer) json.field("wearer", *label.wearer);
  write_box(json, "box", label.box);
  write_box(json, "visible_box", label.visible_box);
  json.field("pixels", label.pixels);
  write_shares_and_box_3d(json, label);
  if (!label.keypoints.empty()) {
    write_keypoints(json, label);
    json.key("keypoints_3d").begin_list();
    for (const Keypoint& point : label.keypoints) json.list(point.position);
    json.end();
  }
  json.field("mask", mask).end();
}

void write_image(JsonWriter& json, const ImageRecord& image) {
  json.begin_object(rows).field("camera", image.camera).field("camera_index", image.camera_index);
  json.key("size").list(image.size).key("labels").begin_list(rows);
  for (std::size_t i = 0; i < image.labels.size(); ++i) {
    write_label(json, image.labels[i], image.masks[i]);
  }
  json.end().key("dropped").begin_list(rows);
  for (const DroppedLabel& dropped : image.dropped) {
    json.begin_object().field("id", dropped.id).field("class", dropped.class_name);
    json.field("pixels", dropped.pixels);
    json.field("reason", drop_reason_names[static_cast<int>(dropped.reason)]).end();
  }
  json.end().end();
}

PixelBox read_box(const QuickJson& list, const std::array<std::uint32_t, 2>& size) {
  const std::vector<QuickJson> items = list.items(4);
  const std::uint32_t left = items[0].count(size[0] - 1);
  const std::uint32_t top = items[1].count(size[1] - 1);
  return {left, top, items[2].count(size[0] - left), items[3].count(size[1] - top)};
}

std::vector<Keypoint> read_keypoints(const QuickJson& flat, const QuickJson& spatial) {
  std::vector<Keypoint> points(coco_keypoint_names.size());
  const std::vector<QuickJson> numbers = flat.items(3 * points.size());
  const std::vector<QuickJson> positions = spatial.items(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = {{numbers[3 * i].number(), numbers[3 * i + 1].number()},
                 static_cast<Keypoint::Visibility>(numbers[3 * i + 2].count(2)),
                 positions[i].numbers<3>()};
  }
  return points;
}

Label read_label(const QuickJson& item, const std::array<std::uint32_t, 2>& size) {
  Label label;
  label.id = item["id"].count();
  label.class_name = item["class"].text();
  label.class_number = item["class_number"].count();
  if (const auto wearer = item.find("wearer")) label.wearer = wearer->count();
  label.box = read_box(item["box"], size);
  label.visible_box = read_box(item["visible_box"], size);
  label.pixels = item["pixels"].count();
  label.unoccluded = item["unoccluded"].number();
  label.in_frame = item["in_frame"].number();
  const QuickJson box = item["box_3d"];
  label.box_3d = {box["center"].numbers<3>(), box["half_extents"].numbers<3>(),
                  box["rotation"].numbers<4>()};
  if (const auto flat = item.find("keypoints")) {
    label.keypoints = read_keypoints(*flat, item["keypoints_3d"]);
  }
  return label;
}

DroppedLabel read_dropped(const QuickJson& item) {
  const auto reason = std::ranges::find(drop_reason_names, item["reason"].text());
  if (reason == drop_reason_names.end()) item["reason"].fail("the name of a threshold");
  return {item["id"].count(), std::string(item["class"].text()), item["pixels"].count(),
          static_cast<DroppedLabel::Reason>(reason - drop_reason_names.begin())};
}

ImageRecord read_image(const QuickJson& item) {
  ImageRecord image;
  image.camera = item["camera"].text();
  image.camera_index = item["camera_index"].count();
  const std::vector<QuickJson> size = item["size"].items(2);
  image.size = {size[0].count(), size[1].count()};
  const std::uint64_t pixels = std::uint64_t{image.size[0]} * image.size[1];
  if (pixels == 0 || pixels > most_pixels) item["size"].fail("the size of an image");
  for (const QuickJson& label : item["labels"].items()) {
    const std::uint32_t before = image.labels.empty() ? 0 : image.labels.back().id;
    image.labels.push_back(read_label(label, image.size));
    if (image.labels.back().id <= before) label["id"].fail("a greater number than the one before");
    image.masks.emplace_back(label["mask"].text());
  }
  for (const QuickJson& one : item["dropped"].items()) image.dropped.push_back(read_dropped(one));
  return image;
}

}  // namespace

void write_box(JsonWriter& json, std::string_view key, const PixelBox& box) {
  json.key(key).list(std::array{box.left, box.top, box.width, box.height});
}

void write_shares_and_box_3d(JsonWriter& json, const Label& label) {
  json.field("unoccluded", label.unoccluded).field("in_frame", label.in_frame);
  json.key("box_3d").begin_object().key("center").list(label.box_3d.center);
  json.key("half_extents").list(label.box_3d.half_extents);
  json.key("rotation").list(label.box_3d.rotation).end();
}

void write_keypoints(JsonWriter& json, const Label& label) {
  json.key("keypoints").begin_list();
  for (const Keypoint& point : label.keypoints) {
    json.value(point.pixel[0]).value(point.pixel[1]).value(static_cast<int>(point.visibility));
  }
  json.end();
}

ImageRecord record_of(const Picture& picture) {
  const Camera& camera = picture.camera;
  return {camera.name,    camera.index,          camera.size,
          picture.labels, encode_masks(picture), picture.dropped};
}

std::string write_label_record(const LabelRecord& record) {
  JsonWriter json;
  json.begin_object(rows).field("format", label_format.name).field("version", label_format.version);
  json.field("frame", record.frame).field("seed", record.seed).key("images").begin_list(rows);
  for (const ImageRecord& image : record.images) write_image(json, image);
  return json.end().end().take() + '\n';
}

bool has_labels(std::string_view record) {
  // Within a name, the quotation marks would be escaped.
  return record.find(", \"class_number\":") != std::string_view::npos;
}

LabelRecord read_label_record(const std::filesystem::path& file) {
  const QuickJsonFile document(file);
  const QuickJson root = document.root(label_format);
  LabelRecord record{root["frame"].whole(), root["seed"].whole(), {}};
  for (const QuickJson& image : root["images"].items()) record.images.push_back(read_image(image));
  return record;
}

}  // namespace populace::formats
