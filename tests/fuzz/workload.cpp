#include "fuzz/workload.hpp"

#include "scene/imaging.hpp"
#include "scene/reader.hpp"

namespace populace::fuzz {
namespace {

constexpr double most_things = 100;
constexpr double most_attempts = 300;
constexpr double most_pixels = 20'000;

/// The longer side of the box around it.
double width_of(const Region& region) {
  Bounds bounds;
  for (const Vec2& corner : region.outline) bounds.add({corner, 0});
  if (region.outline.empty()) return 2 * region.radius;
  return std::max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
}

bool is_quick(const scene::Population& population, const scene::Description& scene) {
  const scene::Zone& zone = scene.zones[population.zone];
  const double width = zone.is_everywhere ? 1 : width_of(zone.region);
  double count = population.count.max;
  if (population.counting == scene::Counting::density) count *= width * width;
  if (population.counting == scene::Counting::fill) count = width;
  if (population.counting == scene::Counting::share) count = width;
  if (population.clusters) count *= population.clusters->count.max;
  return count <= most_things && population.attempts <= most_attempts;
}

}  // namespace

scene::Description describe(std::string_view text, const std::filesystem::path& file) {
  const Document document = parse_document(text, file, syntax_of(file));
  Warnings warnings;
  return scene::read_description(Field(document), file.parent_path(), warnings);
}

bool is_quick(const scene::Description& scene) {
  const auto has_few_tiles = [](const scene::EnvironmentItem& item) {
    return static_cast<double>(item.tiles[0]) * item.tiles[1] <= most_things;
  };
  const auto is_few = [&](const scene::Population& one) { return is_quick(one, scene); };
  const auto gives_up_soon = [](const scene::CameraRule& camera) {
    return static_cast<double>(camera.attempts) * camera.names.size() <= most_attempts;
  };
  return std::ranges::all_of(scene.environment, has_few_tiles) &&
         std::ranges::all_of(scene.populations, is_few) &&
         std::ranges::all_of(scene.imaging->cameras, gives_up_soon);
}

bool is_quick_to_render(const scene::Description& scene) {
  double pixels = 0;
  for (const scene::CameraRule& camera : scene.imaging->cameras) {
    pixels += static_cast<double>(camera.size[0]) * camera.size[1] * camera.names.size();
  }
  return is_quick(scene) && pixels * scene.imaging->render.samples <= most_pixels;
}

}  // namespace populace::fuzz
