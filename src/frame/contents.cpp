#include "frame/contents.hpp"

#include "assets/makehuman_library.hpp"
#include "core/hash.hpp"
#include "formats/manifest.hpp"
#include "frame/outputs.hpp"
#include "scene/reader.hpp"
#include "spawn/spawner.hpp"
#include "spawn/view.hpp"

namespace populace {
namespace {

scene::LoadedScene load_scene(std::string_view text, const std::filesystem::path& path,
                              const LoadOptions& options, const bodies::OpenLibrary* open,
                              Inputs& inputs) {
  const Document document = parse_document(text, path.string(), syntax_of(path));
  scene::Description description =
      scene::read_description(Field(document), path.parent_path(), inputs.warnings);
  const bool has_people = std::ranges::any_of(description.pools, [](const scene::Pool& pool) {
    return std::ranges::any_of(pool.assets, [](const auto& asset) { return bool(asset.person); });
  });
  description.asset_folders = has_people && open == nullptr
                                  ? makehuman::choose_folders(options.assets, inputs.warnings)
                                  : options.assets;
  return scene::load_assets(std::move(description), inputs, open);
}

}  // namespace

Scene::Contents::Contents(std::string_view text, const std::filesystem::path& path,
                          const LoadOptions& options, const bodies::OpenLibrary* open)
    : file(path),
      file_hash(sha256(text)),
      loaded(load_scene(text, path, options, open, inputs)),
      world(loaded, inputs.warnings) {
  spawn::Spawner(world).check_spots(loaded.description.seed);
  spawn::check_view(world, inputs.warnings);
}

void Scene::Contents::prepare(Output output) const {
  if (output == Output::plan) plan_.get(loaded);
  if (output == Output::glb) glb_.get(loaded);
  if (output == Output::usd) usd_.get(loaded);
  if (frame::needs_pictures(output)) renderer_.get(loaded);
}

const formats::SharedFiles& Scene::Contents::shared_files(Output output) const {
  static const formats::SharedFiles none;
  return output == Output::usd ? usd_.get(loaded).shared_files() : none;
}

std::string Scene::Contents::encode(const Arrangement& arrangement, Output output) const {
  switch (output) {
    case Output::plan:
      return plan_.get(loaded).write(arrangement);
    case Output::glb:
      return glb_.get(loaded).write(arrangement);
    case Output::usd:
      return usd_.get(loaded).write(arrangement);
    case Output::manifest:
      return formats::write_manifest(loaded, arrangement);
    default:
      throw InputError("'" + std::string(frame::kind_of(output).name) +
                       "' is made from pictures, and is not one file; ask files() for it");
  }
}

}  // namespace populace
