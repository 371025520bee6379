#include "scene/floor_survey.hpp"

#include <map>
#include <set>

#include "scene/columns.hpp"

namespace populace::scene {
namespace {

// Of a slope of 30 degrees, the default `max_slope`.
constexpr double least_normal_z = 0.866;
constexpr double steepest_gradient = 0.58;

/// Indices of crossings.
using Patch = std::vector<std::size_t>;

class Survey {
 public:
  Survey(const Mesh& mesh, double clearance)
      : mesh_(mesh), columns_(pierce(mesh)), clearance_(clearance) {
    mark_ground();
    for (std::size_t index = 0; index < crossings().size(); ++index) {
      if (is_ground_[index] && patch_of_[index] == none) grow_patch(index);
    }
  }

  [[nodiscard]] std::optional<Floor> main_floor() const {
    if (patches_.empty()) return std::nullopt;
    const Patch* patch = &*std::ranges::max_element(patches_, {}, &Patch::size);
    // Patches that wind over each other, as in a car park, could lead round for ever.
    for (int storey = 0; storey < 200; ++storey) {
      const Patch* lower = storey_under(*patch);
      if (lower == nullptr) break;
      patch = lower;
    }
    const Patch level = level_with(*patch);
    Floor floor = measure(level.empty() ? lowest_ground() : level);
    floor.is_level = !level.empty();
    return floor;
  }

 private:
  static constexpr std::size_t none = SIZE_MAX;

  [[nodiscard]] const std::vector<Crossing>& crossings() const { return columns_.crossings; }

  /// The height of the next crossing up.
  [[nodiscard]] double ceiling(std::size_t index) const {
    const bool is_top = index + 1 == columns_.starts[crossings()[index].column + 1];
    return is_top ? infinity : crossings()[index + 1].z;
  }

  /// Whether the crossing enters a slab or a block from below. Either side of a sheet is ground.
  [[nodiscard]] bool is_underside(std::size_t index) const {
    const Crossing& face = crossings()[index];
    if (face.normal_z > 0 || ceiling(index) == infinity) return false;
    const bool has_twin = index > columns_.starts[face.column] &&
                          crossings()[index - 1].part == face.part &&
                          crossings()[index - 1].normal_z > 0 &&
                          face.z - crossings()[index - 1].z < clearance_ * 1e-6;
    return !has_twin && crossings()[index + 1].normal_z > 0;
  }

  void mark_ground() {
    for (std::size_t index = 0; index < crossings().size(); ++index) {
      const Crossing& crossing = crossings()[index];
      is_ground_.push_back(std::abs(crossing.normal_z) >= least_normal_z && !is_underside(index) &&
                           ceiling(index) - crossing.z >= clearance_);
    }
    patch_of_.assign(crossings().size(), none);
  }

  void join_neighbours(std::uint32_t column, double z, double run, Patch& patch) {
    const double rise = run * steepest_gradient + clearance_ / 50;
    const auto end = crossings().begin() + columns_.starts[column + 1];
    auto near = std::ranges::lower_bound(crossings().begin() + columns_.starts[column], end,
                                         z - rise, {}, &Crossing::z);
    for (; near != end && near->z <= z + rise; ++near) {
      const auto index = static_cast<std::size_t>(near - crossings().begin());
      if (!is_ground_[index] || patch_of_[index] != none) continue;
      patch_of_[index] = patches_.size();
      patch.push_back(index);
    }
  }

  void grow_patch(std::size_t seed) {
    const std::uint32_t side = columns_.side;
    Patch patch{seed};
    patch_of_[seed] = patches_.size();
    for (std::size_t next = 0; next < patch.size(); ++next) {
      const auto [column, part, z, normal_z] = crossings()[patch[next]];
      if (column % side > 0) join_neighbours(column - 1, z, columns_.cell.x, patch);
      if (column % side + 1 < side) join_neighbours(column + 1, z, columns_.cell.x, patch);
      if (column >= side) join_neighbours(column - side, z, columns_.cell.y, patch);
      if (column / side + 1 < side) join_neighbours(column + side, z, columns_.cell.y, patch);
    }
    patches_.push_back(std::move(patch));
  }

  /// The largest patch under `patch`, if a third of `patch` has other ground under it.
  [[nodiscard]] const Patch* storey_under(const Patch& patch) const {
    std::map<std::uint32_t, std::size_t> lowest;
    for (const std::size_t index : patch) {
      std::size_t& least = lowest.emplace(crossings()[index].column, index).first->second;
      least = std::min(least, index);
    }
    const Patch* largest = nullptr;
    std::size_t covering = 0;
    for (const auto& [column, top] : lowest) {
      bool covers = false;
      for (std::size_t index = columns_.starts[column]; index < top; ++index) {
        if (!is_ground_[index]) continue;
        const Patch& under = patches_[patch_of_[index]];
        if (largest == nullptr || under.size() > largest->size()) largest = &under;
        covers = true;
      }
      covering += covers ? 1 : 0;
    }
    return 3 * covering >= lowest.size() ? largest : nullptr;
  }

  /// If most of `patch` is level, all ground at that height, in other rooms too. Otherwise nothing.
  [[nodiscard]] Patch level_with(Patch patch) const {
    std::ranges::sort(patch, {}, [&](std::size_t index) { return crossings()[index].z; });
    const double median = crossings()[patch[patch.size() / 2]].z;
    const auto is_level = [&](std::size_t index) {
      return is_ground_[index] && std::abs(crossings()[index].z - median) <= clearance_ / 20;
    };
    Patch level;
    if (std::ranges::count_if(patch, is_level) < 0.7 * patch.size()) return level;
    for (std::size_t index = 0; index < crossings().size(); ++index) {
      if (is_level(index)) level.push_back(index);
    }
    return level;
  }

  /// All of a terrain, whose steep slopes part it into many patches.
  [[nodiscard]] Patch lowest_ground() const {
    Patch lowest;
    for (std::size_t index = 0; index < crossings().size(); ++index) {
      const bool is_covering =
          !lowest.empty() && crossings()[lowest.back()].column == crossings()[index].column;
      if (is_ground_[index] && !is_covering) lowest.push_back(index);
    }
    return lowest;
  }

  [[nodiscard]] Floor measure(const Patch& patch) const {
    Floor floor;
    std::vector<double> ceilings;
    for (const std::size_t index : patch) {
      const Crossing& crossing = crossings()[index];
      const Vec2 point = columns_.point(crossing.column);
      floor.bounds.add(Vec3(point - columns_.cell / 2.0, crossing.z));
      floor.bounds.add(Vec3(point + columns_.cell / 2.0, crossing.z));
      ceilings.push_back(ceiling(index));
    }
    std::ranges::sort(ceilings);
    floor.headroom = ceilings[ceilings.size() / 20] - floor.bounds.max.z;
    floor.usual_headroom = ceilings[ceilings.size() / 2] - floor.bounds.max.z;
    floor.area = patch.size() * columns_.cell.x * columns_.cell.y;
    floor.name = name_of(patch);
    return floor;
  }

  [[nodiscard]] std::set<std::string_view> names_of(const Part& part) const {
    std::set<std::string_view> names(part.names.begin(), part.names.end());
    names.insert(mesh_.materials[part.material].name);
    return names;
  }

  /// Prefers a part's own name to its ancestors' and its material's.
  [[nodiscard]] std::string name_of(const Patch& patch) const {
    struct Tally {
      std::size_t on_floor = 0;
      std::size_t on_ground = 0;
      std::size_t parts = 0;
    };
    std::vector<Tally> by_part(mesh_.parts.size());
    for (const std::size_t index : patch) ++by_part[crossings()[index].part].on_floor;
    for (std::size_t index = 0; index < crossings().size(); ++index) {
      if (is_ground_[index]) ++by_part[crossings()[index].part].on_ground;
    }
    std::map<std::string_view, Tally> by_name;
    for (std::size_t part = 0; part < by_part.size(); ++part) {
      for (const std::string_view name : names_of(mesh_.parts[part])) {
        Tally& tally = by_name[name];
        tally.on_floor += by_part[part].on_floor;
        tally.on_ground += by_part[part].on_ground;
        ++tally.parts;
      }
    }
    const Part& main =
        mesh_.parts[std::ranges::max_element(by_part, {}, &Tally::on_floor) - by_part.begin()];
    std::vector<std::string> candidates = main.names;
    candidates.push_back(mesh_.materials[main.material].name);
    for (const std::string& name : candidates) {
      const Tally& tally = by_name[name];
      const bool is_clear = tally.on_floor >= 0.9 * std::max(patch.size(), tally.on_ground);
      if (is_clear && !name.empty()) return tally.parts < mesh_.parts.size() ? name : "";
    }
    return {};
  }

  const Mesh& mesh_;
  Columns columns_;
  double clearance_;
  std::vector<bool> is_ground_;
  std::vector<std::size_t> patch_of_;
  std::vector<Patch> patches_;
};

}  // namespace

std::optional<Floor> find_main_floor(const Mesh& mesh, double clearance) {
  return Survey(mesh, clearance).main_floor();
}

}  // namespace populace::scene
