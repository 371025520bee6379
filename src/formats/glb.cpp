#include "formats/glb.hpp"

#include <deque>
#include <set>
#include <utility>

#include "formats/gltf_mesh.hpp"
#include "formats/gltf_placements.hpp"
#include "formats/gltf_view.hpp"
#include "formats/item_drawables.hpp"
#include "formats/tints.hpp"
#include "formats/versions.hpp"
#include "formats/worn_items.hpp"

namespace populace::formats {
namespace {

using List = GltfDocument::List;

/// A document with the environment alone.
struct Start {
  Start(const scene::LoadedScene& scene, const std::deque<ItemDrawables>& environment,
        const Arrangement& frame) {
    for (const char* reserved : {"populace", "environment"}) names.take(reserved);
    Nodes items;
    const std::uint32_t first_id =
        scene.imaging->parts.empty() ? 0 : scene::first_part_id(scene.description, frame);
    for (std::size_t i = 0; i < environment.size(); ++i) {
      if (environment[i].plain.empty() && environment[i].classed.empty()) continue;
      items.push_back(add_item(scene, i, environment[i], frame.look, first_id));
    }
    if (!items.empty()) top_nodes.push_back(add_group(document, "environment", items));
  }

  std::uint32_t add_item(const scene::LoadedScene& scene, std::size_t item,
                         const ItemDrawables& parts, const Look& look, std::uint32_t first_id) {
    const Tints tints{*scene.description.imaging, look};
    const std::string name = names.take(scene.description.environment[item].name);
    const bool is_single = parts.plain.size() + parts.classed.size() == 1;
    const auto begin_node = [&](const stage::Drawable& part) {
      JsonWriter json;
      json.begin_object().field("name", is_single ? name : names.take(part.name));
      json.field("mesh", add_mesh(document, part, &tints));
      return json;
    };
    Nodes children;
    for (const stage::Drawable& part : parts.plain) {
      JsonWriter json = begin_node(part);
      children.push_back(document.add(List::nodes, json));
    }
    for (const auto& [part, drawable] : parts.classed) {
      JsonWriter json = begin_node(drawable);
      write_extras(json, tags_of_part(scene, part, first_id)).end();
      children.push_back(document.add(List::nodes, json));
    }
    return is_single ? children.front() : add_group(document, name, children);
  }

  GltfDocument document;
  UniqueNames names;
  Nodes top_nodes;
};

}  // namespace

struct GlbWriter::Prepared {
  explicit Prepared(const scene::LoadedScene& scene) : stage(scene) {
    for (const stage::Model& model : stage.shared_models()) {
      models.push_back(stage::make_drawable(model, y_up()));
    }
    for (std::size_t i = 0; i < scene.environment.size(); ++i) {
      environment.emplace_back(scene, i, y_up());
    }
    if (scene.imaging->parts.empty() && scene.description.imaging->look.tints.empty()) {
      start.emplace(scene, environment, Arrangement());
    }
  }

  stage::Stage stage;
  std::vector<stage::Drawable> models;  ///< By shared model.
  std::deque<ItemDrawables> environment;
  /// Every frame starts from a copy, unless tints or the ids of parts make them differ.
  std::optional<Start> start;
};

GlbWriter::GlbWriter(const scene::LoadedScene& scene)
    : scene_(scene), prepared_(std::make_shared<const Prepared>(scene)) {}

std::string GlbWriter::write(const Arrangement& arrangement) const {
  return write(arrangement, prepared_->stage.cast(arrangement));
}

std::string GlbWriter::write(const Arrangement& arrangement, const stage::Cast& cast) const {
  auto [document, names, children] =
      prepared_->start ? *prepared_->start : Start(scene_, prepared_->environment, arrangement);
  const Tints tints{*scene_.description.imaging, arrangement.look};
  std::deque<stage::Drawable> own_models;
  std::vector<std::set<WearKind>> worn_apart(cast.models.size());
  for (const scene::WornLabel& label : scene::worn_labels(scene_.description, arrangement)) {
    const std::uint32_t model = cast.model_of[label.wearer - 1];
    if (model != stage::Cast::no_model && cast.models[model].is_skinned) {
      worn_apart[model].insert(label.kind);
    }
  }
  std::deque<stage::Drawable> items;
  WornMeshes worn_meshes;
  Nodes meshes;
  for (const stage::Model& model : cast.models) {
    if (!model.shared) own_models.push_back(stage::make_drawable(model, y_up()));
    for (const WearKind kind : worn_apart[meshes.size()]) {
      items.push_back(take_off(own_models.back(), kind));
      worn_meshes[{meshes.size(), kind}] = add_mesh(document, items.back());
    }
    meshes.push_back(add_mesh(document,
                              model.shared ? prepared_->models[*model.shared] : own_models.back(),
                              model.figure ? nullptr : &tints));
  }
  PlacementNodes placements(document, scene_, arrangement, cast, std::move(meshes),
                            std::move(names));
  placements.set_worn_meshes(std::move(worn_meshes));
  for (const std::uint32_t node : placements.add_populations()) children.push_back(node);
  for (const std::uint32_t node : add_view(document, scene_, arrangement, placements.names())) {
    children.push_back(node);
  }

  JsonWriter json;
  json.begin_object().field("name", "populace").field("translation", y_up() * scene_.local_origin);
  if (!children.empty()) json.key("children").list(children);
  json.key("extras").begin_object().field("format", export_format.name);
  json.field("version", export_format.version).field("frame", arrangement.frame);
  json.field("seed", arrangement.seed).end();
  Nodes roots = placements.skinned();
  roots.insert(roots.begin(), document.add(List::nodes, json));
  return document.to_glb(roots);
}

}  // namespace populace::formats
