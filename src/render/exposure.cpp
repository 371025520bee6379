#include "render/exposure.hpp"

#include <bit>
#include <cstring>
#include <numbers>

#include "render/gathering.hpp"
#include "render/large_lists.hpp"
#include "render/raster.hpp"
#include "render/shader.hpp"
#include "render/srgb.hpp"
#include "scene/imaging.hpp"

namespace populace::render {
namespace {

constexpr int tile_side = Raster::longest_side;
/// With this many samples every pixel gets them all; with fewer, only the pixels on edges do.
constexpr std::size_t samples_everywhere = 16;
/// The least step in the square root of a channel that makes an edge.
constexpr float edge_contrast = 0.02;

using Offset = std::array<float, 2>;

/// Hammersley's points, around a pixel's centre.
std::vector<Offset> sample_offsets(std::uint32_t count) {
  std::vector<Offset> offsets;
  float mean = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    float y = 0;
    float digit = 0.5;
    for (std::uint32_t rest = i; rest > 0; rest /= 2, digit /= 2) y += digit * (rest % 2);
    offsets.push_back({(i + 0.5F) / count - 0.5F, y});
    mean += y / count;
  }
  for (Offset& offset : offsets) offset[1] -= mean;
  return offsets;
}

/// What all tiles of a picture share.
struct Shot {
  const Tracer& tracer;
  const Camera& camera;
  const Lens& lens;
  const Shader* shader;  ///< Null where no colour is wanted.
  std::vector<Offset> offsets;
  Random noise;
  Picture& picture;
};

class Tile {
 public:
  Tile(const Shot& shot, const Raster::Tile& centers)
      : shot_(shot),
        centers_(centers),
        left_(centers.left),
        top_(centers.top),
        width_(std::min<int>(tile_side, shot.picture.width - left_)),
        height_(std::min<int>(tile_side, shot.picture.height - top_)),
        samples_all_(shot.offsets.size() >= samples_everywhere),
        reader_(shot.tracer, shot.lens, samples_all_ ? 0.5F : 1, shot.offsets.size() > 1 ? 4 : 1) {}

  POPULACE_HOT void expose() {
    const bool shades_centers = shot_.shader != nullptr && !samples_all_;
    for (int y = 0; y < height_; y += 4) {
      for (int x = 0; x < width_; x += 4) {
        centers_.look(x, y, view_);
        using enum SurfaceReader::Detail;
        reader_.read(view_, shades_centers ? sharp : shape, surfaces_);
        record_geometry(x, y);
        if (!shades_centers) continue;
        const ImagePoints points = ImagePoints::block(left_ + x, top_ + y, 1);
        const Shaded shaded = shot_.shader->shade(points, view_, surfaces_);
        for (int row = 0; row < 4; ++row) {
          const auto four = [&](const PerRay<float>& all) { return load(&all[4 * row]); };
          const Triples& color = shaded.color;
          colors_.set(place(x, y + row),
                      TripleOf<Lanes>{four(color.x), four(color.y), four(color.z)});
          store(&patches_[place(x, y + row)], load<Integers>(&shaded.patch[4 * row]));
        }
      }
    }
    if (shot_.shader == nullptr) return;
    if (shot_.offsets.size() > 1) resample(find_edges());
    develop();
  }

 private:
  /// The tile's buffers have a rim of one pixel, and room for whole blocks.
  static constexpr int stride = tile_side + 2;
  static int place(int x, int y) { return (y + 1) * stride + x + 1; }

  [[nodiscard]] std::size_t pixel(int x, int y) const {
    return static_cast<std::size_t>(top_ + y) * shot_.picture.width + left_ + x;
  }

  void record_geometry(int left, int top) {
    Picture& picture = shot_.picture;
    const auto& axes = shot_.camera.rotation;
    const int width = std::min(4, width_ - left);
    for (int y = 0; y < std::min(4, height_ - top); ++y) {
      const int first = 4 * y;
      const std::size_t index = pixel(left, top + y);
      const auto record = [&](auto& buffer, auto four) {
        if (buffer.empty()) return;
        if (width == 4) return store(&buffer[index], four);
        std::memcpy(&buffer[index], &four, width * sizeof(buffer[0]));
      };
      const Integers missed = load<Integers>(view_.query.hit.geomID + first) == -1;
      record(picture.depth, missed ? all(0) : load(view_.query.ray.tfar + first));
      record(picture.ids, load<Integers>(&surfaces_.id[first]));
      for (int x = 0; x < width && !picture.normals.empty(); ++x) {
        for (int axis = 0; axis < 3 && missed[x] == 0; ++axis) {
          picture.normals[index + x][axis] =
              dot(to_float4(axes[axis]), surfaces_.normal[first + x]);
        }
      }
    }
  }

  /// Shades each of `offsets` in each of `places`, and passes the results to `take`.
  template <typename Take>
  void shade_places(std::span<const int> places, std::span<const Offset> offsets, Take take) {
    ImagePoints points;
    PerRay<int> place_of_lane{};
    int count = 0;
    const auto flush = [&] {
      std::fill(points.x.begin() + count, points.x.end(), points.x[0]);
      std::fill(points.y.begin() + count, points.y.end(), points.y[0]);
      shot_.lens.aim(points, view_);
      shot_.tracer.intersect(view_, Rays::coherent);
      reader_.read(view_, SurfaceReader::Detail::sharp, surfaces_);
      const Shaded shaded = shot_.shader->shade(points, view_, surfaces_);
      for (int lane = 0; lane < count; ++lane) take(place_of_lane[lane], shaded, lane);
      count = 0;
    };
    for (const int at : places) {
      const int x = left_ + at % stride - 1;
      const int y = top_ + at / stride - 1;
      for (const Offset& offset : offsets) {
        points.x[count] = static_cast<float>(x) + offset[0];
        points.y[count] = static_cast<float>(y) + offset[1];
        place_of_lane[count] = at;
        if (++count == packet_size) flush();
      }
    }
    if (count > 0) flush();
  }

  void shade_rim() {
    std::vector<int> rim;
    for (const int y : {-1, height_}) {
      for (int x = 0; x < width_; ++x) rim.push_back(place(x, y));
    }
    for (const int x : {-1, width_}) {
      for (int y = 0; y < height_; ++y) rim.push_back(place(x, y));
    }
    shade_places(rim, std::array<Offset, 1>{}, [&](int at, const Shaded& shaded, int lane) {
      colors_.set(at, shaded.color[lane]);
      patches_[at] = shaded.patch[lane];
    });
  }

  /// The pixels that need more samples. Textures are filtered already, so an edge is a step in
  /// colour from one patch to another.
  std::vector<int> find_edges() {
    if (!samples_all_) shade_rim();
    const auto root = [&](int at) {
      const WideTriple color = colors_.eight(at);
      return WideTriple{sqrt(color.x), sqrt(color.y), sqrt(color.z)};
    };
    const auto edges_among_eight = [&](int at) {
      WideIntegers is_edge{};
      for (const int other : {at - 1, at + 1, at - stride, at + stride}) {
        const WideIntegers is_apart =
            load<WideIntegers>(&patches_[at]) != load<WideIntegers>(&patches_[other]);
        if (bits_of(is_apart) == 0) continue;
        const WideTriple step = root(at) - root(other);
        is_edge |= is_apart & (max(max(abs(step.x), abs(step.y)), abs(step.z)) > edge_contrast);
      }
      return bits_of(is_edge);
    };
    std::vector<int> edges;
    // In bands of four rows, column by column, so that a packet's pixels lie close together.
    for (int band = 0; band < height_; band += 4) {
      for (int x = 0; x < width_; x += wide_count) {
        std::array<unsigned, 4> rows{};
        for (int row = 0; row < std::min(4, height_ - band); ++row) {
          rows[row] = samples_all_ ? all_eight : edges_among_eight(place(x, band + row));
        }
        if (rows == std::array<unsigned, 4>{}) continue;
        for (int lane = 0; lane < std::min(wide_count, width_ - x); ++lane) {
          for (int row = 0; row < 4; ++row) {
            if ((rows[row] >> lane & 1U) != 0) edges.push_back(place(x + lane, band + row));
          }
        }
      }
    }
    return edges;
  }

  void resample(const std::vector<int>& places) {
    for (const int at : places) colors_.set(at, Float4{});
    const float share = 1.0F / shot_.offsets.size();
    shade_places(places, shot_.offsets, [&](int at, const Shaded& shaded, int lane) {
      colors_.set(at, colors_[at] + shaded.color[lane] * share);
    });
  }

  void develop() {
    const double noise = 255 * shot_.tracer.arrangement.look.noise;
    Random random = shot_.noise.branch(pixel(0, 0));
    for (int y = 0; y < height_; ++y) {
      std::uint8_t* row = &shot_.picture.color[3 * pixel(0, y)];
      std::array<std::uint8_t, std::size_t{3} * tile_side> bytes;
      for (int x = 0; x < width_; x += wide_count)
        srgb.to_bytes(colors_.eight(place(x, y)), &bytes[3 * x]);
      std::memcpy(row, bytes.data(), 3 * width_);
      if (noise <= 0) continue;
      for (std::uint8_t& byte : std::span(row, 3 * width_)) {
        // The sum of four even numbers is nearly normal.
        const auto [a, b, c, d] = std::bit_cast<std::array<std::int16_t, 4>>(random.bits());
        const double normal = (a + b + c + d + 2) * (std::numbers::sqrt3 / 65536);
        byte = static_cast<std::uint8_t>(std::clamp(byte + noise * normal + 0.5, 0.0, 255.0));
      }
    }
  }

  const Shot& shot_;
  const Raster::Tile& centers_;
  int left_, top_, width_, height_;
  bool samples_all_;
  SurfaceReader reader_;
  Packet view_;
  Surfaces surfaces_{};
  Planes<stride * stride> colors_{};
  std::array<std::uint32_t, stride * stride> patches_{};
};

void expose_tiles(const Shot& shot) {
  const Raster raster(shot.tracer, shot.lens, shot.picture.width, shot.picture.height, tile_side);
  share_out(raster.tile_count(), [&](std::size_t tile) {
    const Raster::Tile centers(raster, tile);
    Tile(shot, centers).expose();
  });
}

}  // namespace

Picture expose(const Tracer& tracer, const Camera& camera, const Wanted& wanted) {
  Picture picture;
  picture.width = camera.size[0];
  picture.height = camera.size[1];
  const std::size_t pixels = std::size_t{picture.width} * picture.height;
  // The system takes a while to hand out fresh memory, so threads ask side by side.
  share_out(4, [&](std::size_t buffer) {
    if (buffer == 0 && wanted.depth) fill_large(picture.depth, pixels);
    if (buffer == 1 && wanted.normals) fill_large(picture.normals, pixels);
    if (buffer == 2 && wanted.ids) fill_large(picture.ids, pixels);
    if (buffer == 3 && wanted.color) fill_large(picture.color, 3 * pixels);
  });

  const Arrangement& frame = tracer.arrangement;
  const Random random =
      Random(frame.seed).branch(frame.frame).branch("picture").branch(camera.name);
  const Lens lens(camera, tracer.local(to_vec3(camera.position)));
  if (!wanted.color) {
    expose_tiles({tracer, camera, lens, nullptr, {}, random, picture});
    return picture;
  }
  const Lighting lighting(tracer, lens.eye);
  const LightGrid grid = gather_light(tracer, camera, lens, lighting, random.branch("light"));
  const Shader shader(tracer, lens, lighting, grid);
  const std::uint32_t samples = tracer.backdrop.scene.description.imaging->render.samples;
  expose_tiles(
      {tracer, camera, lens, &shader, sample_offsets(samples), random.branch("noise"), picture});
  return picture;
}

}  // namespace populace::render
