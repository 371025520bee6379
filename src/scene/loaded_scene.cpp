#include "scene/loaded_scene.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include "assets/props.hpp"
#include "core/rotation.hpp"
#include "core/text.hpp"
#include "scene/anchor_checks.hpp"
#include "scene/axes.hpp"
#include "scene/colors.hpp"
#include "scene/density_images.hpp"
#include "scene/likely_mistakes.hpp"
#include "scene/limits.hpp"
#include "scene/load_imaging.hpp"
#include "scene/model_files.hpp"
#include "scene/parts.hpp"
#include "scene/person_samplers.hpp"
#include "scene/sizing.hpp"
#include "scene/tiles.hpp"

namespace populace::scene {
namespace {

/// Metres from the origin within which floats are fine enough.
constexpr double near_origin = 1000;

Fittings fittings_of(const Asset& asset) {
  const auto* prop = std::get_if<PropSource>(&asset.model.source);
  Fittings fittings = prop != nullptr ? prop_fittings(prop->name) : Fittings();
  if (asset.colliders_are_stated) fittings.colliders = asset.fittings.colliders;
  if (asset.sockets_are_stated) fittings.sockets = asset.fittings.sockets;
  return fittings;
}

Bounds with_fittings(Bounds bounds, const Fittings& fittings) {
  for (const Bounds& box : fittings.colliders) bounds.add(box);
  for (const Socket& socket : fittings.sockets) bounds.add(socket.position);
  return bounds;
}

class Loader {
 public:
  Loader(const Description& description, Inputs& inputs, const bodies::OpenLibrary* open)
      : files_(description, inputs),
        people_(description, inputs, open),
        warnings_(inputs.warnings) {}

  Mesh load(const EnvironmentItem& item) {
    Mesh mesh = make(item.model, item.name, neutral_color(item.name));
    count_triangles(mesh, count_tiles(item), item.model);
    Fittings none;
    const double scale = apply_size(mesh, none, item.model).min;
    lay_tiles(mesh, item, scale);
    transform(mesh, yaw_rotation(item.yaw) * scale, item.position);
    check_extent(mesh.bounds(), Distribution::constant(1), item.model.origin);
    return mesh;
  }

  LoadedAsset load(const Pool& pool, const Asset& asset) {
    const Model& model = asset.model;
    LoadedAsset loaded;
    if (asset.person) {
      loaded.people = people_.find(*asset.person, model.origin);
      loaded.figures = people_.figures(*asset.person, model.origin);
    }
    if (asset.person || asset.group) return loaded;

    const bool is_plain = std::holds_alternative<BoxSource>(model.source) && !model.color;
    Mesh mesh = make(model, asset.name, is_plain ? palette_.take(pool.name, asset.name) : Color{});
    count_triangles(mesh, 1, model);
    loaded.fittings = fittings_of(asset);
    const Bounds unsized = mesh.bounds();
    loaded.scale = apply_size(mesh, loaded.fittings, model);
    const Bounds bounds = mesh.bounds();
    check_extent(bounds, loaded.scale, model.origin);
    check_extent(with_fittings(bounds, loaded.fittings), loaded.scale, model.origin);
    const double stretch = glm::length(bounds.size()) / glm::length(unsized.size());
    warn_of_stray_fittings(asset, unsized, stretch * loaded.scale.min, warnings_);
    loaded.mesh = std::make_shared<const Mesh>(std::move(mesh));
    return loaded;
  }

 private:
  void count_triangles(const Mesh& mesh, std::size_t copies, const Model& model) {
    triangles_ += mesh.triangles.size() * copies;
    if (triangles_ <= most_scene_triangles) return;
    model.origin.fail(fmt::format("the scene is above its limit of {} triangles; use fewer{}",
                                  with_commas(most_scene_triangles), copies > 1 ? " 'tiles'" : ""));
  }

  /// In scene axes, without hidden parts.
  Mesh make(const Model& model, const std::string& name, const Color& box_color) {
    Mesh mesh;
    if (const auto* file = std::get_if<MeshSource>(&model.source)) {
      mesh = make_from_file(*file, model);
    } else if (const auto* prop = std::get_if<PropSource>(&model.source)) {
      mesh = make_prop(prop->name);
    } else if (const auto* box = std::get_if<BoxSource>(&model.source)) {
      mesh = make_box(box->box);
      paint(mesh, name, model.color.value_or(box_color));
    } else {
      mesh = files_.take(model).mesh;
      paint(mesh, name, model.color.value_or(terrain_color));
    }
    hide_parts(mesh, model.hide);
    return mesh;
  }

  Mesh make_from_file(const MeshSource& source, const Model& model) {
    MeshFile file = files_.take(model);
    if (file.mesh.triangles.empty()) {
      model.origin.fail(quote(source.file) + " has no triangles; export it with its faces");
    }
    warn_of_ignored_statements(file, source, model, warnings_);
    transform(file.mesh, to_scene_axes(source.up, source.front), Vec3(0));
    return std::move(file.mesh);
  }

  ModelFiles files_;
  PersonSamplers people_;
  Warnings& warnings_;
  Palette palette_;
  std::size_t triangles_ = 0;
};

Vec3 choose_local_origin(const Bounds& environment) {
  if (environment.empty()) return Vec3(0);
  const Vec3 center = environment.center();
  const Vec3 distance = glm::abs(center);
  if (std::max({distance.x, distance.y, distance.z}) <= near_origin) return Vec3(0);
  return glm::round(center) + 0.0;  // Adding zero turns -0 into +0.
}

}  // namespace

LoadedScene load_assets(Description description, Inputs& inputs, const bodies::OpenLibrary* open) {
  LoadedScene scene;
  Loader loader(description, inputs, open);
  for (const EnvironmentItem& item : description.environment) {
    scene.environment.push_back(loader.load(item));
    scene.environment_bounds.add(scene.environment.back().bounds());
  }
  scene.local_origin = choose_local_origin(scene.environment_bounds);
  scene.ground = select_ground(description, scene.environment);
  scene.part_anchors = select_anchors(description, scene.environment);
  for (const Pool& pool : description.pools) {
    std::vector<LoadedAsset>& assets = scene.assets.emplace_back();
    for (const Asset& asset : pool.assets) assets.push_back(loader.load(pool, asset));
  }
  scene.density_images = load_density_images(description, inputs);
  scene.description = std::move(description);
  scene.imaging = std::make_shared<const LoadedImaging>(load_imaging(scene));
  check_supporters(scene);
  warn_of_huge_assets(scene, inputs.warnings);
  warn_of_empty_levels(scene, inputs.warnings);
  return scene;
}

}  // namespace populace::scene
