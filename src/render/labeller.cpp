#include "render/labeller.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <ranges>

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "core/rotation.hpp"
#include "render/keypoints.hpp"
#include "render/lanes.hpp"
#include "render/silhouette.hpp"
#include "scene/imaging.hpp"

namespace populace::render {
namespace {

// Labels are rounded to what the images can tell, which halves their files.
constexpr double per_pixel = 1e2;
constexpr double per_share = 1e4;
constexpr double per_metre = 1e5;
constexpr double per_quaternion = 1e7;

double rounded(double value, double steps) { return std::round(value * steps) / steps; }

template <std::size_t size>
std::array<double, size> rounded(std::array<double, size> values, double steps) {
  for (double& value : values) value = rounded(value, steps);
  return values;
}

/// A count of pixels, and their extent.
struct Patch {
  std::uint32_t pixels = 0;
  glm::uvec2 min{UINT32_MAX};
  glm::uvec2 max{0};  ///< One past the last.

  void add(const Patch& other) {
    *this = {pixels + other.pixels, glm::min(min, other.min), glm::max(max, other.max)};
  }
  [[nodiscard]] PixelBox box() const { return {min.x, min.y, max.x - min.x, max.y - min.y}; }
};

/// Calls `visit(id, first pixel, length)` for each run of one id, other than 0, along a row.
void for_each_run(const Picture& picture, const auto& visit) {
  for (std::uint32_t y = 0; y < picture.height; ++y) {
    const std::uint32_t* row = &picture.ids[std::size_t{y} * picture.width];
    for (std::uint32_t x = 0, end = 0; x < picture.width; x = end) {
      const Integers same = Integers{} + static_cast<std::int32_t>(row[x]);
      while (end + 8 <= picture.width) {
        const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(
            (load<Integers>(row + end) ^ same) | (load<Integers>(row + end + 4) ^ same));
        if ((low | high) != 0) break;
        end += 8;
      }
      while (end < picture.width && row[end] == row[x]) ++end;
      if (row[x] != 0) visit(row[x], glm::uvec2(x, y), end - x);
    }
  }
}

Bounds bounds_of(const Instance& instance) {
  Bounds bounds;
  for (const std::uint32_t index : instance.parts) {
    const Part& part = instance.mesh->parts[index];
    for (std::uint32_t i = 0; i < part.triangle_count; ++i) {
      for (const std::uint32_t vertex : instance.mesh->triangles[part.first_triangle + i]) {
        bounds.add(instance.mesh->positions[vertex]);
      }
    }
  }
  return bounds;
}

}  // namespace

/// The labelling of one picture.
class Labeller::View {
 public:
  View(const Labeller& labeller, const Camera& camera, const PictureOptions& options)
      : labeller_(labeller),
        placements_(labeller.arrangement_.placements),
        imaging_(*labeller.scene_.description.imaging),
        camera_(camera),
        eye_(to_vec3(camera.position)),
        to_camera_(glm::transpose(Mat3(to_vec3(camera.rotation[0]), to_vec3(camera.rotation[1]),
                                       to_vec3(camera.rotation[2])))),
        raw_(labeller.frame_.picture(
            camera,
            {.color = options.rgb, .depth = true, .normals = options.normals, .ids = true})) {}

  populace::Picture finish() {
    std::vector<Run> runs;
    for_each_run(raw_, [&](std::uint32_t id, const glm::uvec2& first, std::uint32_t length) {
      runs.push_back({id, first, length});
      const Patch run{length, first, first + glm::uvec2(length, 1)};
      Object& object = objects_[id];
      object.mask.add(run);
      object.shown.add(run);
    });
    // From the last id down, so that a worn item is settled before its wearer.
    for (auto& entry : std::views::reverse(objects_)) {
      const std::uint32_t id = entry.first;
      Object& object = entry.second;
      object.is_kept = label(id, object);
      if (const scene::WornLabel* worn = worn_of(id)) {
        Object& wearer = objects_[worn->wearer];
        wearer.shown.add(object.shown);
        if (!object.is_kept) wearer.mask.add(object.mask);
      }
    }
    std::ranges::reverse(labels_);
    std::ranges::reverse(dropped_);
    for (const auto& [id, first, length] : runs) {
      const std::uint32_t kept = id_in_mask(id);
      if (kept != id)
        std::fill_n(&raw_.ids[std::size_t{first.y} * raw_.width + first.x], length, kept);
    }
    return {camera_,
            std::move(raw_.color),
            std::move(raw_.depth),
            std::move(raw_.normals),
            std::move(raw_.ids),
            std::move(labels_),
            std::move(dropped_)};
  }

 private:
  struct Run {
    std::uint32_t id;
    glm::uvec2 first;
    std::uint32_t length;
  };

  struct Object {
    Patch mask;   ///< With the worn items that get no label.
    Patch shown;  ///< With all worn items.
    bool is_kept = false;
  };

  [[nodiscard]] const Placement* placement_of(std::uint32_t id) const {
    return id <= placements_.size() ? &placements_[id - 1] : nullptr;
  }
  [[nodiscard]] const scene::WornLabel* worn_of(std::uint32_t id) const {
    const std::size_t place = id - placements_.size() - 1;
    return place < labeller_.worn_.size() ? &labeller_.worn_[place] : nullptr;
  }
  [[nodiscard]] const scene::ClassedPart& part_of(std::uint32_t id) const {
    return labeller_.scene_.imaging->parts[id - placements_.size() - labeller_.worn_.size() - 1];
  }

  [[nodiscard]] std::uint32_t id_in_mask(std::uint32_t id) const {
    if (objects_.at(id).is_kept) return id;
    return worn_of(id) != nullptr ? id_in_mask(worn_of(id)->wearer) : 0;
  }

  [[nodiscard]] std::string class_of(std::uint32_t id) const {
    if (const Placement* placement = placement_of(id)) {
      return scene::class_of(labeller_.scene_.description, *placement);
    }
    return worn_of(id) != nullptr ? std::string(worn_of(id)->class_name) : part_of(id).class_name;
  }

  [[nodiscard]] ViewBox box_of(std::uint32_t id) const {
    const auto seen = [&](const Vec3& center, const Vec3& half_extents, const Mat3& axes) {
      return ViewBox{to_camera_ * (center - eye_), half_extents, to_camera_ * axes};
    };
    if (const Placement* placed = placement_of(id)) {
      return seen(to_vec3(placed->bounds_center), to_vec3(placed->bounds_half_extents),
                  to_matrix(placed->rotation));
    }
    if (const scene::WornLabel* worn = worn_of(id)) {
      const Placement& wearer = *placement_of(worn->wearer);
      const Instance item = labeller_.frame_.instance(id, Worn::without);
      const Bounds bounds = bounds_of(item);
      return seen(item.position + item.linear * bounds.center(), bounds.size() * wearer.scale / 2.0,
                  to_matrix(wearer.rotation));
    }
    return seen(part_of(id).center, part_of(id).half_extents, yaw_rotation(part_of(id).yaw));
  }

  /// An object's own id, then those of what it wears.
  [[nodiscard]] std::vector<std::uint32_t> ids_of(std::uint32_t id) const {
    std::vector<std::uint32_t> ids{id};
    for (const scene::WornLabel& worn :
         std::ranges::equal_range(labeller_.worn_, id, {}, &scene::WornLabel::wearer)) {
      ids.push_back(worn.id);
    }
    return ids;
  }

  /// Returns whether the object gets a label.
  bool label(std::uint32_t id, const Object& object) {
    Label label;
    label.id = id;
    label.class_name = class_of(id);
    label.pixels = object.mask.pixels;
    const std::optional<std::uint32_t> number = imaging_.class_number(label.class_name);
    if (!number || label.pixels == 0) return false;
    const auto drop = [&](DroppedLabel::Reason reason) {
      dropped_.push_back({id, label.class_name, label.pixels, reason});
      return false;
    };
    const scene::LabelSettings& settings = imaging_.labels;
    if (label.pixels < settings.min_pixels) return drop(DroppedLabel::Reason::min_pixels);

    const ViewBox box = box_of(id);
    const std::vector<std::uint32_t> ids = ids_of(id);
    const Silhouette silhouette(labeller_.frame_, camera_, raw_, ids, box);
    // The far side of a vest is behind its wearer in every view, which is no occlusion.
    const std::uint32_t holder = worn_of(id) != nullptr ? worn_of(id)->wearer : id;
    const double framed = object.shown.pixels + silhouette.hidden_pixels(ids_of(holder));
    const auto share = [](double part, double whole) {
      return std::max(rounded(part / whole, per_share), 1 / per_share);
    };
    label.unoccluded = share(object.shown.pixels, framed);
    if (label.unoccluded < settings.min_unoccluded)
      return drop(DroppedLabel::Reason::min_unoccluded);
    label.in_frame = share(framed, framed + silhouette.outside_pixels());
    if (label.in_frame < settings.min_in_frame) return drop(DroppedLabel::Reason::min_in_frame);

    label.class_number = *number;
    label.visible_box = object.mask.box();
    label.box = object.shown.box();
    if (settings.boxes == scene::LabelSettings::Boxes::whole) {
      label.box = silhouette.whole_box(label.box);
    }
    label.box_3d = {rounded(to_array(box.center), per_metre),
                    rounded(to_array(box.half_extents), per_metre),
                    rounded(to_quaternion(box.axes), per_quaternion)};
    if (const scene::WornLabel* worn = worn_of(id)) label.wearer = worn->wearer;
    if (const Placement* placed = placement_of(id); placed != nullptr && placed->person) {
      label.keypoints = see_keypoints(labeller_.frame_, camera_, *placed, ids);
    }
    for (Keypoint& point : label.keypoints) {
      point = {rounded(point.pixel, per_pixel), point.visibility,
               rounded(point.position, per_metre)};
    }
    labels_.push_back(std::move(label));
    return true;
  }

  const Labeller& labeller_;
  const std::vector<Placement>& placements_;
  const scene::Imaging& imaging_;
  const Camera& camera_;
  Vec3 eye_;
  Mat3 to_camera_;
  Picture raw_;
  std::map<std::uint32_t, Object> objects_;
  std::vector<Label> labels_;
  std::vector<DroppedLabel> dropped_;
};

Labeller::Labeller(const Renderer& renderer, const scene::LoadedScene& scene,
                   const Arrangement& frame)
    : scene_(scene),
      arrangement_(frame),
      frame_(renderer, frame),
      worn_(scene::worn_labels(scene.description, frame)) {}

populace::Picture Labeller::picture(const Camera& camera, const PictureOptions& options) const {
  return View(*this, camera, options).finish();
}

}  // namespace populace::render
