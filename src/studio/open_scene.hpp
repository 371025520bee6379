#pragma once

#include <mutex>

#include "bodies/open_library.hpp"
#include "frame/contents.hpp"
#include "stage/stage.hpp"
#include "studio/bundle.hpp"

namespace populace::studio {

/// A scene's text, loaded and ready to show. It never changes.
struct OpenScene {
  /// Throws InputError.
  OpenScene(std::string_view text, const std::filesystem::path& file,
            const bodies::OpenLibrary& library);

  /// Whether all that it was loaded from is still the same.
  [[nodiscard]] bool is_current() const;

  Scene::Contents contents;
  stage::Stage stage;
  /// About the scene's local origin.
  std::vector<PackedModel> environment;

 private:
  std::map<std::filesystem::path, std::filesystem::file_time_type> written_;
};

/// Keeps the last scene, since most requests ask for another frame of it.
class SceneCache {
 public:
  explicit SceneCache(std::shared_ptr<const bodies::OpenLibrary> library)
      : library_(std::move(library)) {}

  std::shared_ptr<const OpenScene> open(std::string_view text, const std::filesystem::path& file);

 private:
  std::shared_ptr<const bodies::OpenLibrary> library_;
  std::mutex mutex_;
  std::shared_ptr<const OpenScene> last_;
};

}  // namespace populace::studio
