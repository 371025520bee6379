#pragma once

#include <deque>
#include <map>
#include <variant>
#include <vector>

#include "geometry/lattice.hpp"
#include "geometry/path.hpp"
#include "geometry/prism.hpp"
#include "geometry/scenery.hpp"
#include "scene/loaded_scene.hpp"
#include "world/open_floor.hpp"
#include "world/shape.hpp"
#include "world/walkable_area.hpp"

namespace populace::world {

inline constexpr std::uint64_t most_placements = 10'000'000;

struct Group;

/// One of a pool's entries: a shape, a group, or else a person.
struct Entry {
  const scene::Asset* source = nullptr;
  const Shape* shape = nullptr;
  const Group* group = nullptr;
  const PersonSampler* people = nullptr;
  const bodies::FigureMaker* figures = nullptr;
};

/// A pool, with its assets turned as one orientation needs.
struct Pool {
  const scene::Pool* source = nullptr;
  WeightedChoice weights;
  std::vector<Entry> entries;
};

/// What the scene's distances ask of one class.
struct ClassRules {
  /// A list of placements, which a frame keeps for each side of each limit.
  struct Use {
    std::size_t list;
    double distance;
    bool by_footprint;
  };
  std::vector<Use> listed_in, away_from, near_to;
};

struct Group {
  const scene::Group* source = nullptr;
  /// By member. Null for an inner group, and for a member of the population's class.
  std::vector<const Pool*> pools;
  std::vector<const ClassRules*> classes;
};

/// Parts of the environment that anchor requests.
struct Fixture {
  const scene::PartAnchor* source = nullptr;
  const Mesh* mesh = nullptr;
  OrientedBox box{};
};

/// A population's rules, with all that can be worked out before the first frame.
struct Population {
  const scene::Population* rules = nullptr;
  const Pool* pool = nullptr;
  const Prism* zone = nullptr;
  std::vector<const Prism*> excluded;
  const scene::PartSelection* ground = nullptr;
  const OpenFloor* open_floor = nullptr;
  double least_normal = 0;   ///< The z of the steepest ground's normal.
  double steepest_rise = 0;  ///< For each metre in plan.
  Vec2 target{0};            ///< For face_target.
  Vec2 zone_center{0};
  /// In the order of scene::Domain.
  std::variant<std::monostate, Lattice, Path, WalkableArea> domain;
  const ClassRules* class_rules = nullptr;
  const scene::DensityImage* density_image = nullptr;
  std::vector<Fixture> fixtures;
  /// The least area in plan that one placement keeps to itself.
  double least_area = 0;
  /// For a grid or a stepped spline: how many places there are.
  std::optional<std::uint64_t> places;
  /// About the most that could fit, by area alone. Infinite when nothing keeps them apart.
  double room = infinity;

  [[nodiscard]] bool is_named_ground(const Face& face) const {
    return (*ground)[face.item][face.part];
  }
  [[nodiscard]] bool is_within_slope(const Face& face) const {
    return face.normal.z >= least_normal;
  }
};

/// A scene baked for placing. It never changes, so all threads share one.
class World {
 public:
  /// `scene` must outlive the world. Throws InputError for a rule that cannot be honoured.
  World(const scene::LoadedScene& scene, Warnings& warnings);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  [[nodiscard]] const scene::LoadedScene& scene() const { return scene_; }
  [[nodiscard]] const std::vector<Prism>& zones() const { return zones_; }
  [[nodiscard]] const Scenery& scenery() const { return scenery_; }
  [[nodiscard]] const std::vector<Population>& populations() const { return populations_; }
  /// The populations in the order of placing.
  [[nodiscard]] const std::vector<std::size_t>& order() const { return order_; }
  /// How many lists of placements the distances between classes need.
  [[nodiscard]] std::size_t class_lists() const { return class_lists_; }

 private:
  class Baker;

  const scene::LoadedScene& scene_;
  Scenery scenery_;
  std::vector<Prism> zones_;
  std::deque<OpenFloor> open_floors_;
  std::deque<Shape> shapes_;
  std::deque<Pool> pools_;
  std::deque<Group> groups_;
  std::map<std::string, ClassRules> classes_;
  std::size_t class_lists_ = 0;
  std::vector<Population> populations_;
  std::vector<std::size_t> order_;
};

}  // namespace populace::world
