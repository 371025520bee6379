#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "bodies/makehuman_body.hpp"

namespace populace::bodies {

/// A MakeHuman library, with all that has been read of it. Scenes and exports that are loaded one
/// after another may share it, as may threads.
class OpenLibrary {
 public:
  explicit OpenLibrary(const std::vector<std::filesystem::path>& folders)
      : library_(std::make_shared<const makehuman::Library>(folders)) {}

  [[nodiscard]] const std::shared_ptr<const makehuman::Library>& library() const {
    return library_;
  }

  /// Made when it is first needed. Throws InputError when the library has no base mesh.
  [[nodiscard]] const BodyMaker& bodies() const {
    const std::lock_guard lock(mutex_);
    return bodies_ ? *bodies_ : bodies_.emplace(library_);
  }

  /// What was found broken or missing, for all bodies so far.
  [[nodiscard]] Warnings faults() const {
    const std::lock_guard lock(mutex_);
    return bodies_ ? bodies_->warnings() : Warnings();
  }

 private:
  std::shared_ptr<const makehuman::Library> library_;
  mutable std::mutex mutex_;
  mutable std::optional<BodyMaker> bodies_;
};

}  // namespace populace::bodies
