#pragma once

#include <array>
#include <string_view>

#include "core/field.hpp"
#include "core/json_writer.hpp"
#include "scene/imaging.hpp"
#include "scene/sections.hpp"

// The parts of the reader and the writer that are about images, by the file that defines them.
namespace populace::scene {

// What a scene may ask for. docs/limits.md lists these.
inline constexpr std::uint32_t most_cameras = 1'000;
inline constexpr std::size_t longest_camera_name = 64;
inline constexpr std::uint32_t longest_image_side = 16'384;
inline constexpr std::uint64_t most_image_pixels = std::uint64_t{8'192} * 8'192;
inline constexpr std::uint32_t most_samples = 4'096;
inline constexpr std::size_t most_sights = 64;
inline constexpr std::uint32_t most_lamps = 4'096;
inline constexpr std::size_t most_tints = 256;
inline constexpr std::size_t most_listed_classes = 65'535;

namespace words {
inline constexpr std::array<std::string_view, 2> qualities = {"fast", "bounced"};
inline constexpr std::array<std::string_view, 2> image_formats = {"png", "jpeg"};
inline constexpr std::array<std::string_view, 2> label_boxes = {"visible", "whole"};
inline constexpr std::array<std::string_view, 3> yolo_tasks = {"detect", "segment", "pose"};
}  // namespace words

// read_imaging.cpp
/// Needs all the rest of `scene`.
Imaging read_imaging(const Field& root, const Definitions& defined, const Description& scene,
                     Warnings& warnings);
/// Leaves `target` at its default when the key is missing.
void read_optional(const Field& map, std::string_view key, Distribution& target, Range range);
VaryingPoint read_varying_point(const Field& field, Range range);
std::size_t find_stated_zone(const Field& name, const Definitions& defined,
                             const Description& scene);
/// The `zone` and `height` of `map`.
ZonePoint read_zone_point(const Field& map, const Definitions& defined, const Description& scene);

// read_cameras.cpp
/// Needs the rules for parts.
void read_cameras(const Field& list, const Definitions& defined, const Description& scene,
                  Imaging& imaging);

// read_looks.cpp
void read_lights(const Field& map, const Definitions& defined, const Description& scene,
                 LookRules& look);
void read_looks(const Field& map, LookRules& look);

// class_list.cpp
struct ClassMention {
  std::string name;
  bool holds_people = false;
};
/// Each class once, in the order of first mention.
std::vector<ClassMention> mention_classes(const Description& scene,
                                          const std::vector<PartRule>& part_rules);
/// Reads `classes` and `labels.ignore`, and numbers the classes. Needs the rules for parts.
void number_classes(const Field& root, const Description& scene, Imaging& imaging);

// write_imaging.cpp
/// The keys of an environment item.
void write_part_classes(JsonWriter& json, const Imaging& imaging, std::size_t item);
/// The keys of the scene.
void write_imaging(JsonWriter& json, const Description& scene);

}  // namespace populace::scene
