#include "geometry/navmesh_tile.hpp"

#include <memory>

#include <fmt/core.h>
#include <recastnavigation/Recast.h>

#include "core/elementary.hpp"
#include "populace/error.hpp"

namespace populace {
namespace {

constexpr int corners_per_polygon = 6;
constexpr double finest_layer = 0.02;
constexpr double most_layers = 8000;  // Recast keeps heights in 13 bits.
constexpr int least_height = 3;       // In layers.
constexpr float outline_error_in_cells = 1;
constexpr float height_error = 0.15F;
constexpr unsigned short portal_flag = 0x8000;

void require(bool done) {
  if (!done) throw RunError("Recast could not build the navmesh; try another 'cell' size for it");
}

/// Recast links a span to its neighbours by their numbers in their columns, in six bits, and
/// silently drops the links that do not fit.
void check_storeys(const rcHeightfield& solid) {
  for (int column = 0; column < solid.width * solid.height; ++column) {
    int storeys = 0;
    for (const rcSpan* span = solid.spans[column]; span != nullptr; span = span->next) {
      if (span->area == RC_NULL_AREA || ++storeys <= RC_NOT_CONNECTED) continue;
      throw RunError(
          fmt::format("the navmesh is above the limit of {} storeys over one point; use a zone "
                      "that spans fewer",
                      RC_NOT_CONNECTED));
    }
  }
}

/// Into the range that Recast allows.
int to_layers(double layers, int least) {
  return static_cast<int>(std::clamp<double>(layers, least, UINT16_MAX));
}

template <typename Data>
std::unique_ptr<Data, void (*)(Data*)> own(Data* data, void (*release)(Data*)) {
  require(data != nullptr);
  return {data, release};
}

/// The part of a face that lies in a tile.
struct Fragment {
  Polygon polygon;
  const Face* face;
};

/// Clipping in doubles keeps faces of any size and distance precise in Recast's floats.
std::vector<Fragment> fragments_in(const Scenery& scenery, const Bounds& box) {
  std::vector<const Face*> faces;
  scenery.for_each(box, [&](const Face& face) { faces.push_back(&face); });
  std::sort(faces.begin(), faces.end());  // Recast's result depends on the order.
  std::vector<Fragment> fragments;
  for (const Face* face : faces) {
    Polygon polygon(face->corners);
    if (polygon.clip(box, 0) && polygon.clip(box, 1) && polygon.clip(box, 2)) {
      fragments.push_back({polygon, face});
    }
  }
  return fragments;
}

/// A tile's voxels. Recast's Y is up, and its origin is the tile's corner at the lowest layer.
class Voxels {
 public:
  Voxels(const Agent& agent, double cell, const Vec2& corner, const Bounds& content)
      : cell_(cell),
        layer_(std::max(finest_layer, content.size().z / most_layers)),
        origin_(corner, content.min.z - layer_ / 2),
        top_(content.size().z + 2 * layer_),
        agent_(agent) {}

  static int radius_in_cells(const Agent& agent, double cell) {
    return static_cast<int>(std::ceil(agent.radius / cell - 1e-6));
  }
  static int border(const Agent& agent, double cell) { return radius_in_cells(agent, cell) + 3; }

  /// Fills `space` with the places where the agent has room.
  void find_space(const std::vector<Fragment>& fragments, rcCompactHeightfield& space) {
    const int margin = border(agent_, cell_), width = NavmeshTile::cells + 2 * margin;
    const auto low = static_cast<float>(-margin * cell_);
    const auto high = static_cast<float>((width - margin) * cell_);
    const std::array<float, 3> min{low, 0, low}, max{high, static_cast<float>(top_), high};
    const auto solid = own(rcAllocHeightfield(), rcFreeHeightField);
    require(rcCreateHeightfield(&context_, *solid, width, width, min.data(), max.data(),
                                static_cast<float>(cell_), static_cast<float>(layer_)));

    // A slope is a stair of voxels, and Recast compares the two neighbours of each.
    const double slope_rise = 2 * cell_ * portable::tan_degrees(std::min(agent_.max_slope, 60.0));
    const int climb = to_layers(
        std::max(std::floor(agent_.step / layer_ + 1e-6), std::ceil(slope_rise / layer_)), 0);
    // Recast keeps at most 255 layers of free height, but compares the true gap before that.
    const int height = to_layers(std::ceil(agent_.height / layer_ - 1e-6), least_height);
    // Marked here, since Recast's own test calls libm.
    const double least_normal = portable::sincos_degrees(agent_.max_slope).cosine - 1e-9;
    for (const auto& [polygon, face] : fragments) {
      const bool walkable = face->normal.z >= std::max(least_normal, 1e-6);
      for (std::size_t i = 2; i < polygon.size(); ++i) {
        require(rcRasterizeTriangle(&context_, to_recast(polygon[0]).data(),
                                    to_recast(polygon[i - 1]).data(), to_recast(polygon[i]).data(),
                                    walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, *solid, climb));
      }
    }
    rcFilterLowHangingWalkableObstacles(&context_, climb, *solid);
    rcFilterLedgeSpans(&context_, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context_, height, *solid);
    check_storeys(*solid);
    require(rcBuildCompactHeightfield(
        &context_, std::min(height, std::max(255 - climb, least_height)), climb, *solid, space));
    if (const int radius = radius_in_cells(agent_, cell_); radius > 0) {
      require(rcErodeWalkableArea(&context_, radius, space));
    }
  }

  NavmeshTile trace(rcCompactHeightfield& space) {
    require(rcBuildRegionsMonotone(&context_, space, border(agent_, cell_), 0, 0));
    const auto contours = own(rcAllocContourSet(), rcFreeContourSet);
    require(rcBuildContours(&context_, space, outline_error_in_cells, 0, *contours));
    if (contours->nconts == 0) return {};
    const auto mesh = own(rcAllocPolyMesh(), rcFreePolyMesh);
    require(rcBuildPolyMesh(&context_, *contours, corners_per_polygon, *mesh));
    const auto detail = own(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    require(rcBuildPolyMeshDetail(&context_, *mesh, space, static_cast<float>(10 * cell_),
                                  height_error, *detail));
    NavmeshTile tile;
    tile.polygons = static_cast<std::uint32_t>(mesh->npolys);
    for (std::uint32_t polygon = 0; polygon < tile.polygons; ++polygon) {
      add_patches(*detail, polygon, tile);
      add_edges(*mesh, polygon, tile);
    }
    return tile;
  }

 private:
  [[nodiscard]] std::array<float, 3> to_recast(const Vec3& point) const {
    const glm::vec3 local(point - origin_);
    return {local.x, local.z, local.y};
  }

  void add_patches(const rcPolyMeshDetail& detail, std::uint32_t polygon, NavmeshTile& tile) const {
    const unsigned* entry = &detail.meshes[4 * polygon];  // First vertex, count, first face, count.
    for (unsigned face = entry[2]; face < entry[2] + entry[3]; ++face) {
      Triangle corners;
      for (unsigned i = 0; i < 3; ++i) {
        const float* vertex = &detail.verts[3 * (entry[0] + detail.tris[4 * face + i])];
        // Recast's heights are the tops of voxels, plus one layer.
        corners[i] = origin_ + Vec3(vertex[0], vertex[2], vertex[1] - 1.5 * layer_);
      }
      tile.patches.push_back({corners, polygon});
    }
  }

  void add_edges(const rcPolyMesh& mesh, std::uint32_t polygon, NavmeshTile& tile) const {
    const unsigned short* corners = &mesh.polys[2 * corners_per_polygon * polygon];
    const auto count =
        std::find(corners, corners + corners_per_polygon, RC_MESH_NULL_IDX) - corners;
    for (int i = 0; i < count; ++i) {
      const unsigned short beyond = corners[corners_per_polygon + i];
      if ((beyond & portal_flag) == 0) {
        tile.neighbours.emplace_back(polygon, beyond);
      } else if (const unsigned side = beyond & 0xFU; side < 4) {
        const int along = side == NavmeshTile::west || side == NavmeshTile::east ? 2 : 0;
        const unsigned short* from = &mesh.verts[3 * corners[i]];
        const unsigned short* to = &mesh.verts[3 * corners[(i + 1) % count]];
        if (from[along] > to[along]) std::swap(from, to);
        tile.portals[side].push_back({polygon, from[along], to[along], origin_.z + from[1] * layer_,
                                      origin_.z + to[1] * layer_});
      }
    }
  }

  double cell_;
  double layer_;
  Vec3 origin_;
  double top_;
  Agent agent_;
  rcContext context_{false};
};

}  // namespace

NavmeshTile build_navmesh_tile(const Scenery& scenery, const Agent& agent, double cell,
                               const Vec2& corner, double bottom, double top) {
  const double border = Voxels::border(agent, cell) * cell;
  const std::vector<Fragment> fragments = fragments_in(
      scenery, {{corner - border, bottom}, {corner + (NavmeshTile::cells * cell + border), top}});
  if (fragments.empty()) return {};
  Bounds content;
  for (const Fragment& fragment : fragments) content.add(bounds_of(fragment.polygon.corners()));

  Voxels voxels(agent, cell, corner, content);
  const auto space = own(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  voxels.find_space(fragments, *space);
  return voxels.trace(*space);
}

}  // namespace populace
