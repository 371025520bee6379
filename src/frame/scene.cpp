#include "populace/scene.hpp"

#include "core/document.hpp"
#include "core/text.hpp"
#include "frame/contents.hpp"
#include "frame/outputs.hpp"
#include "frame/picture_files.hpp"
#include "render/labeller.hpp"
#include "scene/imaging.hpp"
#include "spawn/spawner.hpp"

namespace populace {
namespace {

/// Catches the likely slip of passing one scene's frame to another.
bool belongs_to(const scene::Description& scene, const Arrangement& arrangement) {
  const auto is_known = [&](std::uint32_t population, std::uint32_t asset) {
    return population < scene.populations.size() &&
           asset < scene.pools[scene.populations[population].pool].assets.size();
  };
  return arrangement.populations.size() == scene.populations.size() &&
         std::ranges::all_of(arrangement.placements,
                             [&](const Placement& p) { return is_known(p.population, p.asset); }) &&
         std::ranges::all_of(arrangement.refusals, [&](const Refusal& refusal) {
           return is_known(refusal.population, refusal.asset.value_or(0));
         });
}

void require_own(const scene::Description& scene, const Arrangement& arrangement) {
  if (!belongs_to(scene, arrangement)) {
    throw InputError("the arrangement was made from another scene");
  }
}

/// For cameras that the caller has made or changed.
void require_usable(const std::vector<Camera>& cameras) {
  constexpr std::uint32_t longest_side = 16'384;
  for (const Camera& camera : cameras) {
    const auto is_side = [](std::uint32_t side) { return side > 0 && side <= longest_side; };
    if (std::ranges::all_of(camera.size, is_side) &&
        std::ranges::all_of(camera.focal_length, [](double length) { return length > 0; })) {
      continue;
    }
    throw InputError("camera " + quote(camera.name) + " needs sides of 1 to " +
                     with_commas(longest_side) + " pixels, and focal lengths above 0");
  }
}

}  // namespace

Scene Scene::load(const std::filesystem::path& file, const LoadOptions& options) {
  return parse(read_file(file, largest_document), file, options);
}

Scene Scene::parse(std::string_view text, const std::filesystem::path& file,
                   const LoadOptions& options) {
  return Scene(std::make_shared<Contents>(text, file, options));
}

const Warnings& Scene::warnings() const { return contents_->inputs.warnings; }

std::uint64_t Scene::seed() const { return contents_->loaded.description.seed; }

std::vector<PopulationInfo> Scene::populations() const {
  const scene::Description& scene = contents_->loaded.description;
  std::vector<PopulationInfo> result;
  for (const scene::Population& population : scene.populations) {
    result.push_back({population.name, population.class_name, {}, {}});
    for (const scene::Asset& asset : scene.pools[population.pool].assets) {
      result.back().assets.push_back(asset.name);
    }
    for (const scene::PartAnchor& anchor : contents_->loaded.part_anchors[result.size() - 1]) {
      result.back().part_anchors.push_back(anchor.name);
    }
  }
  return result;
}

Arrangement Scene::arrange(std::uint64_t frame, std::optional<std::uint64_t> seed) const {
  Arrangement result;
  spawn::Spawner(contents_->world).arrange(seed.value_or(this->seed()), frame, result);
  return result;
}

const std::vector<std::string>& Scene::classes() const {
  return contents_->loaded.description.imaging->classes;
}

std::vector<Picture> Scene::pictures(const Arrangement& arrangement,
                                     const PictureOptions& options) const {
  require_own(contents_->loaded.description, arrangement);
  require_usable(arrangement.cameras);
  const render::Labeller labeller(contents_->renderer(), contents_->loaded, arrangement);
  std::vector<Picture> pictures;
  pictures.reserve(arrangement.cameras.size());
  for (const Camera& camera : arrangement.cameras) {
    pictures.push_back(labeller.picture(camera, options));
  }
  return pictures;
}

std::string Scene::encode(const Arrangement& arrangement, Output output) const {
  require_own(contents_->loaded.description, arrangement);
  return contents_->encode(arrangement, output);
}

std::vector<File> Scene::files(const Arrangement& arrangement,
                               const std::vector<Output>& write) const {
  require_own(contents_->loaded.description, arrangement);
  // First, since a frame above the limits on ids must fail at once.
  std::vector<File> pictured;
  if (frame::needs_pictures(write)) {
    frame::check_outputs(contents_->loaded.description, write, arrangement.frame + 1);
    require_usable(arrangement.cameras);
    pictured = frame::picture_files(contents_->renderer(), contents_->loaded, arrangement, write);
  }
  std::vector<File> files;
  const auto add = [&](Output output) {
    files.push_back(
        {frame::frame_file(output, arrangement.frame), contents_->encode(arrangement, output)});
  };
  for (const Output output : {Output::plan, Output::glb}) {
    if (frame::has(write, output)) add(output);
  }
  if (frame::has(write, Output::usd)) {
    formats::SharedFiles images;
    File usd{frame::frame_file(Output::usd, arrangement.frame),
             contents_->usd().write(arrangement, &images)};
    for (auto& [name, bytes] : images) {
      files.push_back(
          {std::string(frame::kind_of(Output::usd).folder) + '/' + name, std::move(bytes)});
    }
    files.push_back(std::move(usd));
  }
  std::ranges::move(pictured, std::back_inserter(files));
  if (!write.empty()) add(Output::manifest);
  return files;
}

const std::map<std::string, std::string>& Scene::shared_files(Output output) const {
  return contents_->shared_files(output);
}

std::vector<Fault> Scene::audit(std::string_view manifest) const {
  return contents_->auditor().check(manifest).faults;
}

}  // namespace populace
