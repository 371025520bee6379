#include "render/gathering.hpp"

#include "render/directions.hpp"
#include "render/large_lists.hpp"
#include "render/paths.hpp"
#include "render/raster.hpp"
#include "scene/imaging.hpp"

namespace populace::render {
namespace {

/// Bounds the memory and the time that a very large image takes.
constexpr double most_nodes = 2.2e6;
constexpr int nodes_a_side = 16;  ///< Of a tile.
/// Without bounces, only what is this near hides the sky, and what is hidden keeps some light.
constexpr float shelter_reach = 2.5;
constexpr float sheltered_light = 0.2;
/// From this roughness on, a surface reflects what a matt one would.
constexpr float matt_roughness = 0.55;

/// Each node of a block of four by four takes its own run of one even sequence, in Bayer's order,
/// so that neighbours complete each other when they are smoothed.
constexpr PerRay<int> run_of_lane = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};

struct Plan {
  bool bounces = false;
  int ambient_rays = 1;  ///< For each node.
  int shadow_rays = 1;
  float pixel_width = 0;  ///< At a depth of 1.
};

/// Measures the nodes of one tile.
class TileGatherer {
 public:
  TileGatherer(const Tracer& tracer, const Lens& lens, const Lighting& lighting, const Plan& plan,
               LightGrid& grid, std::vector<std::uint8_t>& gloss_passes, const Random& random)
      : tracer_(tracer),
        plan_(plan),
        grid_(grid),
        gloss_passes_(gloss_passes),
        random_(random),
        reader_(tracer, lens),
        picker_(tracer, lighting, std::span(lighting.lights).subspan(lighting.sharp_count)),
        follower_(tracer, lens, lighting) {}

  void measure(const Raster::Tile& tile) {
    const int left = tile.left, top = tile.top;
    for (int y = top; y < std::min(top + nodes_a_side, grid_.height); y += 4) {
      for (int x = left; x < std::min(left + nodes_a_side, grid_.width); x += 4) {
        tile.look(x - left, y - top, view_);
        read_block(x, y);
        if (!grid_.unshaded.empty()) test_soft_lights();
        if (plan_.bounces) {
          start_paths();
        } else if (!grid_.ambient.empty()) {
          test_shelter();
        }
      }
      follower_.follow(random_);
    }
    for (const std::size_t node : matt_nodes_) grid_.mirrored[node] = grid_.ambient[node];
  }

 private:
  void read_block(int x, int y) {
    using enum SurfaceReader::Detail;
    reader_.read(view_, grid_.mirrored.empty() ? shape : blurred, surfaces_);
    for (int lane = 0; lane < packet_size; ++lane) {
      node_of_lane_[lane] = (y + lane / 4) * grid_.width + x + lane % 4;
      if (!view_.has_hit(lane)) continue;
      const Float4 position = surfaces_.position[lane];
      const Float4 normal = surfaces_.normal[lane];
      grid_.nodes[node_of_lane_[lane]] = {
          with_fourth(normal, dot(normal, position)),
          with_fourth(position, view_.query.ray.tfar[lane] * plan_.pixel_width)};
    }
  }

  void test_soft_lights() {
    picker_.weigh(surfaces_);
    const Float4 start = random_three(random_);
    PerRay<Float4> total{}, clear{};
    for (int ray = 0; ray < plan_.shadow_rays; ++ray) {
      PerRay<Float4> numbers;
      for (int lane = 0; lane < packet_size; ++lane) {
        numbers[lane] = even_three(start, run_of_lane[lane] * plan_.shadow_rays + ray);
        // The rays of one round go to nearly the same light, which keeps them together.
        numbers[lane][2] = (ray + even_three(start, run_of_lane[lane])[2]) / plan_.shadow_rays;
      }
      const LightPicker::Test test = picker_.test(numbers, Rays::scattered);
      for (int lane = 0; lane < packet_size; ++lane) {
        // A trace of white keeps the ratio true in a channel that no picked light has.
        const Float4 light = test.light[lane] + 1e-3F * sum(test.light[lane]);
        total[lane] += light;
        clear[lane] += light * test.clear[lane];
      }
    }
    for (int lane = 0; lane < packet_size; ++lane) {
      if (!view_.has_hit(lane)) continue;
      grid_.unshaded[node_of_lane_[lane]] = with_fourth(clear[lane] / (total[lane] + 1e-30F), 0);
    }
  }

  POPULACE_HOT void test_shelter() {
    const Float4 start = random_three(random_);
    PerRay<float> open{};
    Packet packet;
    for (int ray = 0; ray < plan_.ambient_rays; ++ray) {
      for (int first = 0; first < packet_size; first += wide_count) {
        const WideTriple numbers =
            gather([&](int lane) {
              return even_three(start, run_of_lane[first + lane] * plan_.ambient_rays + ray);
            }).three;
        packet.aim_eight(first, surfaces_.position.eight(first),
                         matt_directions(surfaces_.normal.eight(first), surfaces_.face.eight(first),
                                         numbers.x, numbers.y),
                         shelter_reach * (0.1F + 0.9F * numbers.z), view_.hits(first));
      }
      tracer_.occlude(packet, Rays::scattered);
      for (int first = 0; first < packet_size; first += wide_count) {
        store(&open[first], load<Wide>(&open[first]) + packet.clear_eight(first));
      }
    }
    for (int lane = 0; lane < packet_size; ++lane) {
      const float share = open[lane] / plan_.ambient_rays;
      grid_.ambient[node_of_lane_[lane]][3] = sheltered_light + (1 - sheltered_light) * share;
    }
  }

  void start_paths() {
    const Float4 start = random_three(random_);
    const float share = 1.0F / plan_.ambient_rays;
    for (int lane = 0; lane < packet_size; ++lane) {
      if (!view_.has_hit(lane)) continue;
      const std::size_t node = node_of_lane_[lane];
      const Float4 position = surfaces_.position[lane];
      const Float4 normal = surfaces_.normal[lane];
      const Float4 face = surfaces_.face[lane];
      const float roughness = grid_.mirrored.empty() ? 1 : surfaces_.roughness[lane];
      const bool is_glossy = roughness < matt_roughness;
      grid_.ambient[node] = Float4{};
      if (is_glossy) {
        gloss_passes_[node] = static_cast<std::uint8_t>(1 + roughness * 10);
      } else if (!grid_.mirrored.empty()) {
        matt_nodes_.push_back(node);
      }
      for (int ray = 0; ray < plan_.ambient_rays; ++ray) {
        const Float4 numbers = even_three(start, run_of_lane[lane] * plan_.ambient_rays + ray);
        follower_.add(
            {position, matt_direction(normal, face, numbers), &grid_.ambient[node], share});
        if (!is_glossy) continue;
        const Float4 incoming = unit(view_.direction(lane));
        follower_.add({position, glossy_direction(incoming, normal, face, roughness, numbers),
                       &grid_.mirrored[node], share});
      }
    }
  }

  const Tracer& tracer_;
  const Plan& plan_;
  LightGrid& grid_;
  std::vector<std::uint8_t>& gloss_passes_;
  Random random_;
  SurfaceReader reader_;
  LightPicker picker_;
  PathFollower follower_;
  std::vector<std::size_t> matt_nodes_;
  // The block at hand.
  Packet view_;
  Surfaces surfaces_{};
  PerRay<std::size_t> node_of_lane_{};
};

bool may_be_glossy(const Finish& finish) {
  return finish.roughness < matt_roughness || finish.metallic_roughness_map != nullptr;
}

}  // namespace

LightGrid gather_light(const Tracer& tracer, const Camera& camera, const Lens& lens,
                       const Lighting& lighting, const Random& random) {
  const scene::RenderSettings& settings = tracer.backdrop.scene.description.imaging->render;
  const bool bounces = settings.quality == scene::RenderSettings::Quality::bounced;
  const bool has_ambient = bounces || (settings.shadows && !lighting.sky.is_dark());
  const bool has_soft_lights = lighting.lights.size() > lighting.sharp_count;
  LightGrid grid;
  if (!has_ambient && !has_soft_lights) return grid;

  const int usual_step = bounces ? 1 : 2;
  const double pixels = static_cast<double>(camera.size[0]) * camera.size[1];
  grid.step = std::max(usual_step, static_cast<int>(std::ceil(std::sqrt(pixels / most_nodes))));
  const auto pieces = [](int whole, int piece) { return (whole + piece - 1) / piece; };
  grid.width = 4 * pieces(camera.size[0], 4 * grid.step);
  grid.height = 4 * pieces(camera.size[1], 4 * grid.step);
  const std::size_t count = static_cast<std::size_t>(grid.width) * grid.height;
  const bool has_gloss = bounces && std::ranges::any_of(tracer.finishes(), may_be_glossy);
  share_out(4, [&](std::size_t list) {
    if (list == 0) fill_large(grid.nodes, count);
    if (list == 1 && has_soft_lights) fill_large(grid.unshaded, count, Float4{1, 1, 1, 0});
    if (list == 2 && has_ambient) fill_large(grid.ambient, count, Float4{0, 0, 0, 1});
    if (list == 3 && has_gloss) fill_large(grid.mirrored, count);
  });
  std::vector<std::uint8_t> gloss_passes(grid.mirrored.size(), UINT8_MAX);

  const int rays = pieces(settings.samples * usual_step * usual_step, 4);
  const Plan plan{bounces, rays, 2 * rays, std::sqrt(dot(lens.right, lens.right))};
  const Lens node_lens = lens.coarser(grid.step);
  const Raster raster(tracer, node_lens, grid.width, grid.height, nodes_a_side);
  share_out(raster.tile_count(), [&](std::size_t tile) {
    TileGatherer(tracer, lens, lighting, plan, grid, gloss_passes, random.branch(tile))
        .measure(Raster::Tile(raster, tile));
  });

  // A grain is what one ray more or less changes.
  grid.smooth(grid.ambient, bounces ? 5 : 3, bounces ? 0 : 1.0F / plan.ambient_rays);
  grid.smooth(grid.mirrored, 5, 0, gloss_passes);
  grid.smooth(grid.unshaded, bounces ? 3 : 2, 3.0F / plan.shadow_rays);
  return grid;
}

}  // namespace populace::render
