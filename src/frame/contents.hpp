#pragma once

#include "audit/auditor.hpp"
#include "formats/glb.hpp"
#include "formats/plan.hpp"
#include "formats/usd.hpp"
#include "frame/lazy.hpp"
#include "populace/scene.hpp"
#include "render/renderer.hpp"
#include "world/world.hpp"

namespace populace {

/// Everything between a scene's text and a frame's bytes.
class Scene::Contents {
 public:
  /// `open` is as for scene::load_assets.
  Contents(std::string_view text, const std::filesystem::path& path, const LoadOptions& options,
           const bodies::OpenLibrary* open = nullptr);

  /// Does the work that the first frame with this output would otherwise wait for.
  void prepare(Output output) const;
  [[nodiscard]] std::string encode(const Arrangement& arrangement, Output output) const;
  /// What all frames of this output refer to, by paths from the folder of their files.
  [[nodiscard]] const formats::SharedFiles& shared_files(Output output) const;
  [[nodiscard]] const formats::UsdWriter& usd() const { return usd_.get(loaded); }
  [[nodiscard]] const audit::Auditor& auditor() const { return auditor_.get(loaded); }
  [[nodiscard]] const render::Renderer& renderer() const { return renderer_.get(loaded); }

  std::filesystem::path file;
  std::string file_hash;
  Inputs inputs;
  scene::LoadedScene loaded;
  world::World world;

 private:
  Lazy<formats::PlanWriter> plan_;
  Lazy<formats::GlbWriter> glb_;
  Lazy<formats::UsdWriter> usd_;
  Lazy<audit::Auditor> auditor_;
  Lazy<render::Renderer> renderer_;
};

}  // namespace populace
