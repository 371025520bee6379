#include "studio/open_scene.hpp"

#include "core/hash.hpp"

namespace populace::studio {
namespace {

namespace fs = std::filesystem;

/// The earliest time for a file that is gone.
fs::file_time_type written_at(const fs::path& path) {
  std::error_code gone;
  return fs::last_write_time(path, gone);
}

}  // namespace

OpenScene::OpenScene(std::string_view text, const fs::path& file,
                     const bodies::OpenLibrary& library)
    : contents(text, file, {}, &library), stage(contents.loaded) {
  for (const auto& [path, hash] : contents.inputs.hashes) written_[path] = written_at(path);
  for (const Mesh& mesh : contents.loaded.environment) {
    // One model for each item: a model for each part would make the page slow to draw.
    stage::Drawable whole;
    Mesh moved = mesh;
    transform(moved, Mat3(1), -contents.loaded.local_origin);
    if (!moved.triangles.empty()) whole = stage::make_drawable("", moved, Mat3(1));
    environment.push_back(pack(whole));
  }
}

bool OpenScene::is_current() const {
  return std::ranges::all_of(
      written_, [](const auto& file) { return written_at(file.first) == file.second; });
}

std::shared_ptr<const OpenScene> SceneCache::open(std::string_view text, const fs::path& file) {
  std::unique_lock lock(mutex_);
  std::shared_ptr<const OpenScene> scene = last_;
  lock.unlock();
  if (scene && scene->contents.file == file && scene->contents.file_hash == sha256(text) &&
      scene->is_current()) {
    return scene;
  }
  // Unlocked, so that a slow scene does not hold up the edit that mends it.
  scene = std::make_shared<const OpenScene>(text, file, *library_);
  lock.lock();
  return last_ = scene;
}

}  // namespace populace::studio
