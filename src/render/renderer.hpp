#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "populace/arrangement.hpp"
#include "render/picture.hpp"
#include "scene/loaded_scene.hpp"
#include "stage/stage.hpp"

namespace populace::render {

struct Backdrop;
class Tracer;

/// What all frames of a run share: the environment, the pools' models and the textures.
/// Any number of threads may use it at once.
class Renderer {
 public:
  /// `scene` must outlive the renderer.
  explicit Renderer(const scene::LoadedScene& scene);
  ~Renderer();

 private:
  friend class FrameScene;

  std::unique_ptr<const Backdrop> backdrop_;
};

struct Hit {
  std::uint32_t id = 0;  ///< As in Picture::ids.
  double distance = 0;   ///< In lengths of the ray's direction.
};

/// Whether a person is taken with the worn items that have ids of their own.
enum class Worn : std::uint8_t { without, with };

/// The triangles that carry one id. A point p of the mesh is at `position + linear * p`.
struct Instance {
  const Mesh* mesh = nullptr;        ///< Null for a marker.
  std::vector<std::uint32_t> parts;  ///< Of the mesh, ascending.
  Mat3 linear{1};
  Vec3 position{0};
};

/// One frame, ready for all of its cameras. Ids are the placements', then those of
/// scene::worn_labels(), then the classed parts'. Cut-outs are holes to every ray alike.
/// Any number of threads may use it at once.
class FrameScene {
 public:
  /// Both must outlive the frame.
  FrameScene(const Renderer& renderer, const Arrangement& arrangement);
  ~FrameScene();

  /// Under the arrangement's look and the scene's `render` settings, on all threads that are free.
  [[nodiscard]] Picture picture(const Camera& camera, const Wanted& wanted) const;

  /// The first surface along a ray in the world, from `start` lengths of `direction` on.
  [[nodiscard]] std::optional<Hit> trace(const Vec3& origin, const Vec3& direction,
                                         double start = 0) const;

  /// For each point of the image, which may lie outside its edges: 1 if the camera would see `id`
  /// there were nothing else in the world, and else 0. Runs of near neighbours are traced fastest.
  [[nodiscard]] std::vector<std::uint8_t> covers(const Camera& camera, std::uint32_t id, Worn worn,
                                                 std::span<const Vec2> points) const;

  [[nodiscard]] Instance instance(std::uint32_t id, Worn worn) const;
  [[nodiscard]] const stage::Cast& cast() const;

 private:
  std::unique_ptr<const Tracer> tracer_;
};

}  // namespace populace::render
