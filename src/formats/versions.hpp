#pragma once

#include <cstdint>
#include <string_view>

// The names and versions that a frame's files carry. A key may be added under the same version.
// It rises when a reader of the one before would go wrong, and each earlier one stays readable.
namespace populace::formats {

struct Format {
  std::string_view name;
  std::uint64_t version;
};

inline constexpr Format manifest_format{"populace.manifest", 1};
inline constexpr Format label_format{"populace.labels", 1};
/// The names, tags and records of people in GLB and USD files.
inline constexpr Format export_format{"populace.export", 1};
/// What coco.json adds to COCO's keys.
inline constexpr Format coco_format{"populace.coco", 1};

}  // namespace populace::formats
