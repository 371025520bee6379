#include "render/surfaces.hpp"

#include "render/srgb.hpp"

namespace populace::render {
namespace {

/// Eight times the rounding error of a float.
constexpr float rounding_share = 0x1p-21F;
constexpr float least_clearance = 5e-5;
/// Further than this above a triangle, a point would miss the shadows of small things.
constexpr float most_rounding = 0.01;
/// Rays on one facet share their brushes while their depths differ by less than this share.
constexpr float brush_reach = 0.05;

}  // namespace

class SurfaceReader::Group {
 public:
  Group(const Packet& packet, int first, int leader, WideIntegers members, Float4 face)
      // The others stand in the leader's place, where their texels are at hand.
      : u(select(members, load<Wide>(packet.query.hit.u + first),
                 wide(packet.query.hit.u[leader]))),
        v(select(members, load<Wide>(packet.query.hit.v + first),
                 wide(packet.query.hit.v[leader]))),
        side(dot(wide(face), packet.direction_eight(first)) > 0 ? wide(-1) : wide(1)),
        members_(members),
        first_(first),
        is_whole_(bits_of(members) == all_eight) {}

  template <typename Value, typename Vector>
  void put(PerRay<Value>& all, Vector values) const {
    store(&all[first_], is_whole_ ? values : select(members_, values, load<Vector>(&all[first_])));
  }
  void put(Triples& all, const WideTriple& values) const {
    all.set(first_, is_whole_ ? values : select(members_, values, all.eight(first_)));
  }

  const Wide u, v;
  const Wide side;  ///< 1 for a ray that meets the front, and -1 for the back.

 private:
  WideIntegers members_;
  int first_;
  bool is_whole_;
};

POPULACE_HOT void SurfaceReader::read(const Packet& packet, Detail detail, Surfaces& surfaces) {
  const RTCHit16& hit = packet.query.hit;
  brushes_.key = {};
  for (int first = 0; first < packet_size; first += wide_count) {
    WideIntegers unread = packet.hits(first);
    if (bits_of(unread) != all_eight) {
      for (Triples* triples : {&surfaces.position, &surfaces.face, &surfaces.normal,
                               &surfaces.bumped, &surfaces.base, &surfaces.emission}) {
        triples->set(first, WideTriple{});
      }
      store(&surfaces.metallic[first], Wide{});
      store(&surfaces.roughness[first], Wide{});
      store(&surfaces.id[first], WideIntegers{});
    }
    while (const unsigned lanes = bits_of(unread)) {
      const int leader = first + std::countr_zero(lanes);
      const auto agree = [&](const unsigned* numbers) {
        return load<WideIntegers>(numbers + first) == wide_integers(numbers[leader]);
      };
      WideIntegers members = unread & agree(hit.primID) & agree(hit.geomID) & agree(hit.instID[0]);
      const Facet& met = facet(triangle_hit(packet, leader));
      if (met.has_maps && detail != Detail::shape) {
        const float depth = packet.query.ray.tfar[leader];
        if (brushes_.key != met.key || std::abs(depth - brushes_.depth) > brush_reach * depth) {
          choose_brushes(met, hit.u[leader], hit.v[leader], depth, detail);
        }
        const Wide depths = load<Wide>(packet.query.ray.tfar + first);
        members &= ~(abs(depths - wide(brushes_.depth)) > brush_reach * depths);
      }
      unread &= ~members;
      const Group group(packet, first, leader, members, met.face);
      const WideTriple normal = read_shape(met, group, surfaces);
      if (detail != Detail::shape) paint(met, group, normal, surfaces);
    }
  }
}

WideTriple SurfaceReader::read_shape(const Facet& facet, const Group& group, Surfaces& surfaces) {
  const WideTriple face = wide(facet.face) * group.side;
  Wide height = wide(facet.clearance);
  if (facet.is_rounded) height += group.side > 0 ? rounding(facet, group.u, group.v) : wide(0);
  const WideTriple normal =
      facet.is_smooth ? unit(facet.normal.at(group.u, group.v)) * group.side : face;
  group.put(surfaces.position, facet.position.at(group.u, group.v) + face * height);
  group.put(surfaces.face, face);
  group.put(surfaces.normal, normal);
  group.put(surfaces.id, wide_integers(facet.id));
  return normal;
}

const SurfaceReader::Facet& SurfaceReader::facet(const TriangleKey& key) {
  Facet& facet = facets_[(key.primitive + 13 * key.placement + 7 * key.geometry) % facets_.size()];
  if (facet.key != key) {
    facet.key = key;
    set_up(facet);
  }
  return facet;
}

void SurfaceReader::set_up(Facet& facet) const {
  const Shape& shape = tracer_.shape_of(facet.key);
  const Mesh& mesh = shape.mesh();
  const Triangle& triangle = shape.triangle(facet.key.geometry, facet.key.primitive);
  const auto ramp = [&](const auto& value_of) {
    const auto [a, b, c] = triangle.corners;
    return Ramp::between(value_of(a), value_of(b), value_of(c));
  };
  facet.id = tracer_.id_of(facet.key);
  facet.finish = &tracer_.finish_of(facet.key, mesh.parts[triangle.part].material);
  facet.position = ramp([&](std::uint32_t vertex) { return shape.point(vertex); });
  facet.is_smooth = !mesh.normals.empty();
  facet.normal = Ramp{};
  if (facet.is_smooth) {
    facet.normal = ramp([&](std::uint32_t vertex) { return to_float4(mesh.normals[vertex]); });
  }

  Ramp& position = facet.position;
  float placing_error = 0;
  if (facet.key.placement != no_index) {
    const Placement& placement = tracer_.arrangement.placements[facet.key.placement];
    const Mat3 linear = linear_part(placement);
    const std::array axes{to_float4(linear[0]), to_float4(linear[1]), to_float4(linear[2])};
    const auto turn = [&](Ramp& turned, float scale) {
      for (Float4* v : {&turned.first, &turned.to_second, &turned.to_third}) {
        *v = (axes[0] * (*v)[0] + axes[1] * (*v)[1] + axes[2] * (*v)[2]) * scale;
      }
    };
    turn(position, 1);
    if (facet.is_smooth) turn(facet.normal, static_cast<float>(1 / placement.scale));
    const Float4 pivot = tracer_.local(to_vec3(placement.position));
    placing_error = greatest(abs(pivot) + abs(position.first));
    position.first += pivot;
  }
  facet.face = unit(cross(position.to_second, position.to_third));
  const Float4 extent = abs(position.first) + abs(position.to_second) + abs(position.to_third);
  facet.clearance =
      least_clearance + rounding_share * (dot(abs(facet.face), extent) + placing_error);

  facet.is_rounded = false;
  if (facet.is_smooth) {
    Ramp& normal = facet.normal;
    const float at_first = dot(facet.face, normal.first);
    Lanes agreement =
        at_first + Lanes{0, dot(facet.face, normal.to_second), dot(facet.face, normal.to_third), 0};
    if (greatest(agreement) < 0) {  // The normals are on the triangle's back.
      facet.face = -facet.face;
      agreement = -agreement;
    }
    const float least = -greatest(-agreement);
    facet.is_smooth = least > 0 && least < 0.999999F;
    facet.is_rounded = facet.is_smooth && least > 0.7F;
  }

  facet.has_colors = !mesh.colors.empty();
  if (facet.has_colors) {
    facet.color = ramp([&](std::uint32_t vertex) { return to_float4(mesh.colors[vertex]); });
  }
  const Finish& finish = *facet.finish;
  facet.has_maps = finish.base_map != nullptr || finish.metallic_roughness_map != nullptr ||
                   finish.normal_map != nullptr || finish.emission_map != nullptr;
  if (facet.has_maps) {
    facet.uv = ramp([&](std::uint32_t vertex) {
      const auto [u, v] = mesh.texture_coordinates[vertex];
      return Float4{u, v, u, v};
    });
    set_up_maps(facet);
  }
}

/// Igehy, "Tracing Ray Differentials", 1999, for rays from one point.
void SurfaceReader::set_up_maps(Facet& facet) const {
  const Ramp& position = facet.position;
  const Ramp& uv = facet.uv;
  const float scale = 1 / dot(cross(position.to_second, position.to_third), facet.face);
  const Float4 toward_second = cross(position.to_third, facet.face) * scale;
  const Float4 toward_third = cross(facet.face, position.to_second) * scale;
  const auto change = [&](Float4 step) {
    return uv.to_second * dot(toward_second, step) + uv.to_third * dot(toward_third, step);
  };
  const Float4 to_eye = lens_.eye - position.first;
  const float across = dot(facet.face, lens_.right);
  const float down = dot(facet.face, lens_.down);
  facet.foreshortening =
      Float4{across, across, down, down} * (-pixel_share_ / dot(facet.face, to_eye));
  facet.footprint =
      __builtin_shufflevector(change(lens_.right), change(lens_.down), 0, 1, 4, 5) * pixel_share_ +
      change(to_eye) * facet.foreshortening;

  if (facet.finish->normal_map == nullptr) return;
  const float sign = uv.to_second[0] * uv.to_third[1] < uv.to_second[1] * uv.to_third[0] ? -1 : 1;
  facet.along_u =
      (position.to_second * uv.to_third[1] - position.to_third * uv.to_second[1]) * sign;
  facet.along_v =
      (position.to_third * uv.to_second[0] - position.to_second * uv.to_third[0]) * sign;
}

/// From a flat triangle toward the round surface that its normals describe, which spares coarse
/// meshes the jagged shadows of their own edges. Hanika, "Hacking the Shadow Terminator", 2021.
Wide SurfaceReader::rounding(const Facet& facet, Wide u, Wide v) {
  const Ramp& position = facet.position;
  const WideTriple offset = wide(position.to_second) * u + wide(position.to_third) * v;
  const auto below = [&](Float4 corner, Float4 normal) {
    return max(dot(wide(corner) - offset, wide(normal)), wide(0));
  };
  const Ramp& normal = facet.normal;
  const Wide height = below(Float4{}, normal.first) * (1 - u - v) +
                      below(position.to_second, normal.first + normal.to_second) * u +
                      below(position.to_third, normal.first + normal.to_third) * v;
  return min(height, wide(most_rounding));
}

void SurfaceReader::choose_brushes(const Facet& facet, float u, float v, float depth,
                                   Detail detail) {
  const Float4 step = facet.uv.to_second * u + facet.uv.to_third * v;
  const Float4 footprint = (facet.footprint - step * facet.foreshortening) * depth;
  const auto choose = [&](Brush& brush, const Sampler* map) {
    brush.wrap = nullptr;
    if (map == nullptr) return;
    // Built in its place: a copy would wait for the stores of its fields.
    ::new (&brush)
        Brush(detail == Detail::sharp ? map->sharp(footprint, most_taps_) : map->blurred());
  };
  const Finish& finish = *facet.finish;
  brushes_.key = facet.key;
  brushes_.depth = depth;
  choose(brushes_.base, finish.base_map);
  choose(brushes_.metallic_roughness, finish.metallic_roughness_map);
  choose(brushes_.normal, detail == Detail::sharp ? finish.normal_map : nullptr);
  choose(brushes_.emission, finish.emission_map);
}

void SurfaceReader::paint(const Facet& facet, const Group& group, const WideTriple& normal,
                          Surfaces& surfaces) const {
  const Finish& finish = *facet.finish;
  WideTriple base = wide(finish.base), emission = wide(finish.emission), bumped = normal;
  Wide metallic = wide(finish.metallic), roughness = wide(finish.roughness);
  if (facet.has_colors) base = base * facet.color.at(group.u, group.v);
  if (facet.has_maps) {
    const WideTriple uv = facet.uv.at(group.u, group.v);
    if (brushes_.base) base = base * Srgb::to_linear(brushes_.base(uv.x, uv.y));
    if (brushes_.emission) emission = emission * Srgb::to_linear(brushes_.emission(uv.x, uv.y));
    if (brushes_.metallic_roughness) {
      const WideTriple shares = brushes_.metallic_roughness(uv.x, uv.y);
      roughness *= shares.y;
      metallic *= shares.z;
    }
    if (brushes_.normal)
      bumped = bumped_normal(facet, group.side, normal, brushes_.normal(uv.x, uv.y));
  }
  group.put(surfaces.base, {clamp(base.x, 0, 1), clamp(base.y, 0, 1), clamp(base.z, 0, 1)});
  group.put(surfaces.emission, emission);
  group.put(surfaces.bumped, bumped);
  group.put(surfaces.metallic, metallic);
  group.put(surfaces.roughness, roughness);
}

WideTriple SurfaceReader::bumped_normal(const Facet& facet, Wide side, const WideTriple& normal,
                                        const WideTriple& texel) {
  const WideTriple bump = texel * wide(2) + wide(-1);
  const WideTriple along_u = wide(facet.along_u);
  const WideTriple tangent = unit(along_u - normal * dot(normal, along_u));
  const WideTriple up = cross(normal, tangent);
  // A normal map's Y points up the image, against v. Seen from behind, a bump is a dent.
  const Wide upward = dot(up, wide(facet.along_v)) > 0 ? -bump.y : bump.y;
  return unit((tangent * bump.x + up * upward) * side + normal * max(bump.z, wide(0.01F)));
}

}  // namespace populace::render
