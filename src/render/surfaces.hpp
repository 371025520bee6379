#pragma once

#include "render/lens.hpp"
#include "render/tracer.hpp"

namespace populace::render {

/// What the rays of a packet hit. All of it is zero for a ray that hit nothing.
struct Surfaces {
  /// Just off the surface on the ray's side, so that rays from it do not meet its own triangle.
  Triples position;
  /// Of unit length, on the ray's side: the triangle's own, the mesh's smooth one, and that under
  /// the normal map.
  Triples face, normal, bumped;
  Triples base, emission;
  PerRay<float> metallic, roughness;
  PerRay<std::uint32_t> id;
};

/// Looks up what rays hit. It remembers recent triangles, so each thread needs its own.
class SurfaceReader {
 public:
  enum class Detail : std::uint8_t {
    shape,    ///< Without colours, roughness and bumps.
    blurred,  ///< For light that has bounced.
    sharp,    ///< For the lens's own rays.
  };

  /// Textures are filtered over `pixel_share` of a pixel's width, with up to `most_taps`.
  SurfaceReader(const Tracer& tracer, const Lens& lens, float pixel_share = 1, int most_taps = 1)
      : tracer_(tracer), lens_(lens), pixel_share_(pixel_share), most_taps_(most_taps) {}

  void read(const Packet& packet, Detail detail, Surfaces& surfaces);

 private:
  /// A value that runs straight across a triangle.
  struct Ramp {
    Float4 first, to_second, to_third;

    static Ramp between(Float4 a, Float4 b, Float4 c) { return {a, b - a, c - a}; }
    [[nodiscard]] WideTriple at(Wide u, Wide v) const {
      return wide(first) + wide(to_second) * u + wide(to_third) * v;
    }
  };

  /// A triangle where it stands in the frame.
  struct Facet {
    TriangleKey key;
    std::uint32_t id;
    const Finish* finish;
    bool is_smooth, is_rounded, has_colors, has_maps;
    float clearance;  ///< More than rounding can move a point off it.
    Float4 face;
    Ramp position, normal, color, uv;
    Float4 along_u, along_v;  ///< The directions in which the texture's coordinates grow.
    /// The footprint of a pixel at depth d is d * (footprint - (uv - uv.first) * foreshortening).
    Float4 footprint, foreshortening;
  };

  /// For a facet's maps. They serve neighbouring rays at about the same depth.
  struct Brushes {
    TriangleKey key;
    float depth = 0;
    Brush base, metallic_roughness, normal, emission;
  };

  /// Those of the eight rays from `first` on that hit one facet at about one depth.
  class Group;

  const Facet& facet(const TriangleKey& key);
  void set_up(Facet& facet) const;
  void set_up_maps(Facet& facet) const;
  static Wide rounding(const Facet& facet, Wide u, Wide v);
  void choose_brushes(const Facet& facet, float u, float v, float depth, Detail detail);
  /// Returns the normals.
  static WideTriple read_shape(const Facet& facet, const Group& group, Surfaces& surfaces);
  void paint(const Facet& facet, const Group& group, const WideTriple& normal,
             Surfaces& surfaces) const;
  static WideTriple bumped_normal(const Facet& facet, Wide side, const WideTriple& normal,
                                  const WideTriple& texel);

  const Tracer& tracer_;
  const Lens& lens_;
  float pixel_share_;
  int most_taps_;
  std::array<Facet, 64> facets_;
  Brushes brushes_;
};

}  // namespace populace::render
