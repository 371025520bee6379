#pragma once

#include <memory>
#include <optional>

#include "bodies/open_library.hpp"
#include "populace/people_export.hpp"
#include "scene/loaded_scene.hpp"

namespace populace::frame {

/// The people of an export: a scene of one pool and no environment, which the frames' writers take.
class Troupe {
 public:
  /// Loads the library, the rig and the poses. Throws InputError.
  Troupe(const PeopleExportOptions& options, const Preset& preset, Warnings& warnings);
  /// The same, with `open` in place of the library of the options. It reads only what its people
  /// pick, so what is broken there shows later, in `open.faults()`.
  Troupe(const PeopleExportOptions& options, const Preset& preset, const bodies::OpenLibrary& open,
         Warnings& warnings);

  [[nodiscard]] const scene::LoadedScene& scene() const { return scene_; }
  [[nodiscard]] const scene::PersonSource& source() const;

  /// Draws a person, with a pose and what they wear. Safe to call from several threads.
  [[nodiscard]] std::shared_ptr<const PlacedPerson> draw(const Seed& seed) const;

 private:
  void load(const PeopleExportOptions& options, const Preset& preset,
            const bodies::OpenLibrary& open, bool checks_ahead, Warnings& warnings);

  scene::LoadedScene scene_;
};

}  // namespace populace::frame
