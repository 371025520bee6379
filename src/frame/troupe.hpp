#pragma once

#include <memory>
#include <optional>

#include "bodies/makehuman_body.hpp"
#include "populace/people_export.hpp"
#include "scene/loaded_scene.hpp"

namespace populace::frame {

/// A library, with what has been read of it. Troupes that are made one after another may share it.
struct OpenLibrary {
  std::shared_ptr<const makehuman::Library> library;
  std::optional<bodies::BodyMaker> bodies{};  ///< Made by the first troupe that needs it.
  /// Whether a troupe first reads all that its preset can pick, to warn of whatever is broken.
  bool is_checked_ahead = true;
};

/// The people of an export: a scene of one pool and no environment, which the frames' writers take.
class Troupe {
 public:
  /// Loads the library, the rig and the poses. Throws InputError.
  Troupe(const PeopleExport& options, const Preset& preset, Warnings& warnings);
  /// The same, with `open` in place of the library of the options.
  Troupe(const PeopleExport& options, const Preset& preset, OpenLibrary& open, Warnings& warnings);

  [[nodiscard]] const scene::LoadedScene& scene() const { return scene_; }
  [[nodiscard]] const scene::PersonSource& source() const;

  /// Draws a person, with a pose and what they wear. Safe to call from several threads.
  [[nodiscard]] std::shared_ptr<const PlacedPerson> draw(const Seed& seed) const;

 private:
  void load(const PeopleExport& options, const Preset& preset, OpenLibrary& open,
            Warnings& warnings);

  scene::LoadedScene scene_;
};

}  // namespace populace::frame
