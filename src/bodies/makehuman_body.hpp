#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assets/makehuman_library.hpp"
#include "bodies/articulation.hpp"
#include "bodies/skin_weights.hpp"
#include "geometry/mesh.hpp"
#include "populace/person.hpp"

namespace populace::bodies {

inline constexpr std::size_t base_vertex_count = 19'158;
/// The first of the base vertices are the skin. The others are helper surfaces and joint markers.
inline constexpr std::size_t skin_vertex_count = 13'380;

struct Bone {
  std::string name;
  int parent = -1;  ///< An earlier bone's index, or -1.
  Vec3 head{0};
  Vec3 tail{0};
  Mat3 axes{1};  ///< Its columns are the bone's X, Y and Z. Y runs from head to tail.
};

struct BodyKeypoint {
  Vec3 position{0};
  int bone = -1;  ///< The one that it follows; -1 without a rig.
};

/// What a part of a body's mesh is.
enum class BodyPiece : std::uint8_t {
  eyebrows,
  eyelashes,
  eyes,
  hair,
  teeth,
  tongue,
  skin,
  clothes,
  hat,  ///< The pick of the slot `head`.
};

/// A dressed person in MakeHuman's A-pose, in metres, with Z up. It faces -Y, so its own left is
/// +X. Its bare feet stand on z = 0, so soles lie below.
struct RestBody {
  /// A part for the skin, named "skin", and one for each asset, named after it. There is never
  /// any skin on the torso and hips.
  Mesh mesh;
  std::vector<BodyPiece> pieces;  ///< For each part.

  std::string rig;               ///< As the library names it. Empty for none.
  std::vector<Bone> bones;       ///< Empty without a rig.
  std::vector<Weights> weights;  ///< With a rig, for each vertex of the mesh. See added_joints.

  /// The morphed base mesh, to fit things to. It must not be drawn.
  std::vector<Vec3> base;
  /// With a rig, for each of `base`, summing to 1. Null without.
  std::shared_ptr<const SkinWeights> base_weights;

  /// COCO's, in its order: the nose, and then left before right for eyes, ears, shoulders,
  /// elbows, wrists, hips, knees and ankles. They are the same for every rig.
  std::array<BodyKeypoint, 17> keypoints;
  double stature = 0;  ///< Without hair and soles.

  /// The plain clothes that were added, such as "plain_top" and "plain_trousers".
  std::vector<std::string> added_clothes;
  /// The picks that are not worn, being broken, missing from the library, or ruled out.
  std::vector<std::string> left_out;
};

struct BodyOptions {
  /// A name that `BodyMaker::choose_rig` returned.
  std::string rig = "game_engine";
  /// One of the library's `proxymeshes`, to show in place of the skin. Empty for none.
  std::string proxy;
  /// False leaves out normals, texture coordinates and textures. All else stays the same.
  bool looks = true;
  bool sits = false;  ///< Or crouches: a skirt then gets weights that suit raised thighs.
};

/// What a figure adds to the index of each bone: 1 where it needs a root above several.
int added_joints(const RestBody& body);

/// Builds people from a library, reading each file when it is first needed and keeping it. Cheap
/// to copy, and safe to share between threads. Results are the same on every processor.
class BodyMaker {
 public:
  /// Throws InputError, saying where to get one, when the library has no base mesh.
  explicit BodyMaker(std::shared_ptr<const makehuman::Library> library);

  [[nodiscard]] const makehuman::Library& library() const;

  /// The library's rig for a preset's or a user's name: empty for "none" in any letter case, and
  /// the nearest equivalent, with a warning, for Rigify's. Throws InputError for an unknown or
  /// broken one.
  [[nodiscard]] std::string choose_rig(std::string_view name, Warnings& warnings) const;

  /// Throws InputError for a proxy that is unknown or broken. An empty name is none.
  void check_proxy(const std::string& name) const;

  /// The grounded base vertices, less whatever shapes "People are dressed" rules out.
  [[nodiscard]] std::vector<Vec3> vertices(const Phenotype& phenotype,
                                           std::span<const Detail> details) const;

  /// Picks are found in the library by name. The colours of plain clothes follow `person.seed`.
  [[nodiscard]] RestBody make(const Person& person, const BodyOptions& options = {}) const;

  /// Reads whatever `settings` can pick, so that `warnings` is complete before anyone is built.
  void prepare(const PersonOptions& settings) const;
  /// The broken assets, and the missing targets and textures, met so far. Sorted, and few.
  [[nodiscard]] Warnings warnings() const;

 private:
  struct Stock;

  std::shared_ptr<const Stock> stock_;
};

}  // namespace populace::bodies
