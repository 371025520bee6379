#pragma once

#include <memory>
#include <vector>

#include "assets/inputs.hpp"
#include "geometry/mesh.hpp"
#include "scene/description.hpp"

namespace populace {
class PersonSampler;
namespace bodies {
class FigureMaker;
class OpenLibrary;
}  // namespace bodies
}  // namespace populace

namespace populace::scene {

struct LoadedImaging;

struct LoadedAsset {
  /// In the asset's frame: Z up, front toward -Y, its file's pivot at the origin, stretched to a
  /// `size` of three dimensions. Has triangles. A placement's scale multiplies it.
  /// Null for a person and for a group.
  std::shared_ptr<const Mesh> mesh;
  /// From `scale`, or from a `size` of one dimension.
  Distribution scale = Distribution::constant(1);
  Fittings fittings{};  ///< In the mesh's frame, and so stretched with it.
  /// For a person: who is drawn, and how they become a figure.
  std::shared_ptr<const PersonSampler> people{};
  std::shared_ptr<const bodies::FigureMaker> figures{};
};

/// Parts of the environment that are one anchor.
struct PartAnchor {
  std::string name;  ///< "item" or "item/part"; on tile n of several, with "#n" after it.
  std::size_t item = 0;
  std::vector<std::uint32_t> parts;  ///< Ascending.
  double yaw = 0;                    ///< Of its frame: the item's, plus the rule's.
};

/// Shares from 0 to 1, of which the greatest is 1, in rows from the top (the greatest Y).
struct DensityImage {
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<float> values;
};

/// For each environment item, a flag for each of its parts.
using PartSelection = std::vector<std::vector<bool>>;

/// A description with its meshes: all that placing, auditing and drawing start from.
struct LoadedScene {
  Description description;
  /// By environment item: in world coordinates, without hidden parts.
  std::vector<Mesh> environment;
  Bounds environment_bounds;
  /// A round point near the environment, to subtract before narrowing to floats. Zero for an
  /// environment around the origin.
  Vec3 local_origin{0};
  /// By pool, then by asset.
  std::vector<std::vector<LoadedAsset>> assets;
  /// By population: the parts that it may stand on.
  std::vector<PartSelection> ground;
  /// By population: its anchors in the environment, with names that differ, and its spread's image.
  std::vector<std::vector<PartAnchor>> part_anchors;
  std::vector<DensityImage> density_images;
  std::shared_ptr<const LoadedImaging> imaging;  ///< Never null.
};

/// Loads each file once. Throws InputError at the scene's key for a file that cannot be loaded or
/// a pattern that matches nothing. `open` stands in for the description's MakeHuman library, whose
/// hashes are then not among the inputs.
LoadedScene load_assets(Description description, Inputs& inputs,
                        const bodies::OpenLibrary* open = nullptr);

}  // namespace populace::scene
