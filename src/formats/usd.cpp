#include "formats/usd.hpp"

#include <fmt/core.h>

#include "formats/item_drawables.hpp"
#include "formats/usd_image_list.hpp"
#include "formats/usd_material.hpp"
#include "formats/usd_model.hpp"
#include "formats/usd_placements.hpp"
#include "formats/usd_skeleton.hpp"
#include "formats/usd_view.hpp"
#include "formats/versions.hpp"
#include "stage/stage.hpp"

namespace populace::formats {
namespace {

/// A longer model goes into a file of its own, rather than into every frame.
constexpr std::size_t longest_inline_model = 16'384;

/// One of the first two is empty.
struct StoredModel {
  std::string text;               ///< For inside a prim.
  std::string layer;              ///< An asset path.
  std::vector<UsdLook> tinted{};  ///< A frame overrides these, so they are in a layer.
};

/// `imaging` is null for what is never tinted.
StoredModel store(std::span<const stage::Drawable> parts, const scene::Imaging* imaging,
                  UsdLibrary& library) {
  if (parts.empty()) return {};
  std::vector<UsdLook> tinted;
  std::string text = usd_model(parts, library, &tinted);
  std::erase_if(tinted, [&](const UsdLook& look) {
    return imaging == nullptr || !imaging->tint_of(look.material);
  });
  const bool is_textured = std::ranges::any_of(parts, [](const stage::Drawable& part) {
    return std::ranges::any_of(part.surfaces, has_textures, &stage::Surface::material);
  });
  if (!is_textured && tinted.empty() && text.size() <= longest_inline_model) {
    return {std::move(text), {}};
  }
  UsdText usd = UsdText::layer("model");
  usd.open("def Xform", "model");
  usd.embed(text);
  usd.close();
  return {{}, library.add_layer(usd.take()), std::move(tinted)};
}

/// Leaves the prim open.
void open_model(UsdText& usd, std::string_view prim, std::vector<std::string> metadata,
                const StoredModel& model, const Tints& tints) {
  if (!model.layer.empty()) metadata.push_back("prepend references = " + model.layer);
  usd.open("def Xform", prim, metadata);
  usd.embed(model.text);
  write_usd_tints(usd, model.tinted, tints);
}

/// An environment item.
struct StoredItem {
  StoredItem(const scene::LoadedScene& scene, std::size_t item, UsdLibrary& library) {
    const scene::Imaging* imaging = scene.description.imaging.get();
    const ItemDrawables parts(scene, item, Mat3(1));
    plain = store(parts.plain, imaging, library);
    for (const auto& [part, drawable] : parts.classed) {
      classed.emplace_back(part, store({&drawable, 1}, imaging, library));
    }
  }

  StoredModel plain;
  std::vector<std::pair<std::uint32_t, StoredModel>> classed;
};

void write_environment(UsdText& usd, const scene::LoadedScene& scene,
                       const std::vector<StoredItem>& items, const Arrangement& frame) {
  const Tints tints{*scene.description.imaging, frame.look};
  const std::uint32_t first_id =
      scene.imaging->parts.empty() ? 0 : scene::first_part_id(scene.description, frame);
  UniqueNames names;
  usd.open("def Xform", "environment");
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::string& name = scene.description.environment[i].name;
    if (items[i].plain.text.empty() && items[i].plain.layer.empty()) continue;
    open_model(usd, names.take(usd_identifier(name)), {display_name(name)}, items[i].plain, tints);
    usd.close();
  }
  for (const StoredItem& item : items) {
    for (const auto& [part, model] : item.classed) {
      const std::string& name = scene.imaging->parts[part].name;
      open_model(usd, names.take(usd_identifier(name)),
                 {std::string(label_schemas), display_name(name)}, model, tints);
      write_usd_tags(usd, tags_of_part(scene, part, first_id));
      usd.close();
    }
  }
  usd.close();
}

/// The people of one frame.
struct OwnModels {
  void write(UsdText& usd, const stage::Model& model) {
    if (model.is_skinned) {
      const std::optional<bodies::Animation> animation = stage::animation_of(model);
      if (animation) end = std::max(end, usd_time_code(*animation, animation->frames - 1));
      usd.embed(usd_skeleton(*model.figure, animation));
    }
    usd.embed(usd_model(std::array{stage::make_drawable(model, Mat3(1))}, images));
  }

  /// Of the layer.
  [[nodiscard]] std::vector<std::string> metadata() const {
    std::vector<std::string> lines = usd_image_list(images.files());
    if (end == 0) return lines;
    lines.insert(lines.end(), {"startTimeCode = 0", fmt::format("endTimeCode = {}", end),
                               fmt::format("timeCodesPerSecond = {}", usd_codes_per_second)});
    return lines;
  }

  UsdLibrary images{UsdLibrary::Reader::scene};
  double end = 0;  ///< The last time code of any animation.
};

/// Generous, since pages that are never written cost nothing, and growing holds a crowd twice.
std::size_t room_for_own_models(const stage::Cast& cast) {
  constexpr std::size_t bytes_per_vertex = 256;
  std::size_t bytes = 0;
  for (const stage::Model& model : cast.models) {
    if (!model.shared) bytes += bytes_per_vertex * model.mesh->positions.size();
  }
  return bytes;
}

/// Writes the models that have no file, where nothing draws them. Returns what a prim refers to for
/// each model of the cast.
std::vector<std::string> write_models(UsdText& usd, const stage::Cast& cast,
                                      const std::vector<StoredModel>& shared, const Tints& tints,
                                      OwnModels& own) {
  std::vector<std::string> references;
  UniqueNames names;
  usd.open("class Scope", "models");
  for (const stage::Model& model : cast.models) {
    const bool is_tinted = model.shared && !shared[*model.shared].tinted.empty();
    if (model.shared && !shared[*model.shared].layer.empty() && !is_tinted) {
      references.push_back(shared[*model.shared].layer);
      continue;
    }
    const std::string name = names.take(usd_identifier(model.name));
    references.push_back(fmt::format("</populace/models/{}>", name));
    if (model.shared) {
      open_model(usd, name, {}, shared[*model.shared], tints);
    } else {
      usd.open(model.is_skinned ? "def SkelRoot" : "def Xform", name);
      own.write(usd, model);
    }
    usd.close();
  }
  usd.close();
  return references;
}

}  // namespace

struct UsdWriter::Prepared {
  explicit Prepared(const scene::LoadedScene& scene) : stage(scene) {
    for (std::size_t i = 0; i < scene.environment.size(); ++i) {
      environment.emplace_back(scene, i, library);
    }
    for (const stage::Model& model : stage.shared_models()) {
      models.push_back(store(std::array{stage::make_drawable(model, Mat3(1))},
                             model.figure ? nullptr : scene.description.imaging.get(), library));
    }
  }

  stage::Stage stage;
  UsdLibrary library;
  std::vector<StoredItem> environment;
  std::vector<StoredModel> models;  ///< By shared model.
};

UsdWriter::UsdWriter(const scene::LoadedScene& scene, double units_per_metre)
    : scene_(scene),
      units_per_metre_(units_per_metre),
      prepared_(std::make_shared<const Prepared>(scene)) {}

const SharedFiles& UsdWriter::shared_files() const { return prepared_->library.files(); }

std::string UsdWriter::write(const Arrangement& arrangement, SharedFiles* images) const {
  const stage::Cast cast = prepared_->stage.cast(arrangement);
  UsdText usd;
  usd.reserve(room_for_own_models(cast));
  OwnModels own;
  usd.open("def Xform", "populace");
  usd.attribute("custom string populace:format", export_format.name);
  usd.attribute("custom uint64 populace:version", export_format.version);
  usd.attribute("custom uint64 populace:frame", arrangement.frame);
  usd.attribute("custom uint64 populace:seed", arrangement.seed);
  write_usd_translation(usd, scene_.local_origin);
  write_environment(usd, scene_, prepared_->environment, arrangement);
  const std::vector<std::string> references = write_models(
      usd, cast, prepared_->models, {*scene_.description.imaging, arrangement.look}, own);
  UniqueNames names;
  for (const char* reserved : {"environment", "models"}) names.take(reserved);
  write_usd_populations(usd, scene_, arrangement, cast, references, names);
  write_usd_view(usd, scene_, arrangement, names);
  usd.close();
  const std::string header = UsdText::layer("populace", own.metadata(), units_per_metre_).take();
  if (images != nullptr) *images = own.images.take_files();
  std::string text = usd.take();
  text.insert(0, header);
  return text;
}

}  // namespace populace::formats
