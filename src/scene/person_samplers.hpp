#pragma once

#include <map>
#include <memory>
#include <optional>
#include <tuple>

#include "assets/inputs.hpp"
#include "bodies/figure_maker.hpp"
#include "bodies/open_library.hpp"
#include "populace/person.hpp"
#include "scene/description.hpp"
#include "scene/person_source.hpp"

namespace populace::scene {

/// Loads what a scene's `person` entries need: one library, one sampler for all that have equal
/// settings, and what makes the figures of each.
class PersonSamplers {
 public:
  /// `open` is as for load_assets.
  PersonSamplers(const Description& description, Inputs& inputs, const bodies::OpenLibrary* open)
      : description_(description), inputs_(inputs), open_(open) {}

  /// Failures are reported at `origin`.
  std::shared_ptr<const PersonSampler> find(const PersonSource& person, const Origin& origin);
  std::shared_ptr<const bodies::FigureMaker> figures(const PersonSource& person,
                                                     const Origin& origin);

 private:
  /// The preset, the rule set, whether conflicts are removed, the catalogue and the body.
  using Key = std::tuple<std::string, std::string, bool, std::string, BodyKind>;

  PersonOptions load(const PersonSource& person);
  std::shared_ptr<const bodies::MakeHumanFigures> makehuman_figures(const PersonSource& person,
                                                                    const Origin& origin);
  const std::shared_ptr<const makehuman::Library>& library();
  const bodies::BodyMaker& body_maker();
  void add_warnings(const Warnings& warnings);
  /// Checks and hashes the file of that name, unless the name is built in.
  void record(const std::string& name, std::span<const std::string_view> built_in);

  const Description& description_;
  Inputs& inputs_;
  std::map<Key, std::shared_ptr<const PersonSampler>> samplers_;
  const bodies::OpenLibrary* open_;
  std::optional<bodies::OpenLibrary> own_;
  bool has_used_library_ = false;
  /// By the rig and the proxy.
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const bodies::MakeHumanFigures>>
      by_rig_;
  bool has_named_default_ = false;
};

}  // namespace populace::scene
