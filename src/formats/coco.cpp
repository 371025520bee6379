#include "formats/coco.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "formats/versions.hpp"
#include "formats/yolo.hpp"
#include "populace/version.hpp"

namespace populace::formats {

std::uint64_t CocoWriter::image_id(std::uint64_t frame, std::uint32_t camera) const {
  return frame * imaging_.camera_names.size() + camera + 1;
}

std::string CocoWriter::head(std::uint64_t seed) const {
  JsonWriter info;
  info.begin_object().field("description", "Synthetic images made by Populace");
  info.field("version", version()).field("seed", seed);
  info.field("format", coco_format.name).field("format_version", coco_format.version).end();
  JsonWriter json;
  json.begin_list(JsonWriter::Layout::rows);
  for (std::size_t number = 0; number < imaging_.classes.size(); ++number) {
    const std::string& name = imaging_.classes[number];
    json.begin_object().field("id", number + 1).field("name", name);
    json.field("supercategory", imaging_.holds_people[number] ? "person" : name);
    if (imaging_.holds_people[number]) {
      json.key("keypoints").list(coco_keypoint_names).key("skeleton").begin_list();
      for (const auto& limb : coco_skeleton) json.list(limb);
      json.end();
    }
    json.end();
  }
  return fmt::format("\"info\": {},\n\"licenses\": [],\n\"categories\": {},\n", info.take(),
                     json.end().take());
}

std::string CocoWriter::image(std::uint64_t frame, std::uint32_t camera,
                              const std::array<std::uint32_t, 2>& size,
                              const std::string& file) const {
  JsonWriter json;
  json.begin_object().field("id", image_id(frame, camera)).field("file_name", file);
  json.field("width", size[0]).field("height", size[1]);
  json.field("frame", frame).field("camera", imaging_.camera_names[camera]);
  json.field("split", is_for_validation(frame, imaging_.labels.validation) ? "val" : "train");
  return json.end().take();
}

std::string CocoWriter::annotation(std::uint64_t frame, const ImageRecord& image,
                                   std::size_t place) const {
  const Label& label = image.labels[place];
  const std::uint64_t id_of_image = image_id(frame, image.camera_index);
  const std::uint64_t first_id = id_of_image * coco_ids_per_image + 1;
  JsonWriter json;
  json.reserve(512 + image.masks[place].size());
  json.begin_object().field("id", first_id + place).field("image_id", id_of_image);
  json.field("category_id", label.class_number + 1).field("instance_id", label.id);
  if (label.wearer) {
    json.field("wearer", *label.wearer);
    const auto wearer = std::ranges::lower_bound(image.labels, *label.wearer, {}, &Label::id);
    if (wearer != image.labels.end() && wearer->id == *label.wearer) {
      json.field("wearer_annotation_id", first_id + (wearer - image.labels.begin()));
    }
  }
  write_box(json, "bbox", label.box);
  json.field("area", label.pixels).field("iscrowd", 0);
  write_shares_and_box_3d(json, label);
  // COCOeval reads this of every annotation, and `keypoints` of all in a class of people.
  json.field("num_keypoints", std::ranges::count_if(label.keypoints, [](const Keypoint& point) {
               return point.visibility != Keypoint::Visibility::outside;
             }));
  if (!label.keypoints.empty()) {
    write_keypoints(json, label);
  } else if (imaging_.holds_people[label.class_number]) {
    json.key("keypoints").list(std::array<int, 3 * coco_keypoint_names.size()>{});
  }
  json.key("segmentation").begin_object();
  json.key("size").list(std::array{image.size[1], image.size[0]});
  return json.field("counts", image.masks[place]).end().end().take();
}

}  // namespace populace::formats
