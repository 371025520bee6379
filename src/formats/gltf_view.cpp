#include "formats/gltf_view.hpp"

#include <numbers>

#include "core/elementary.hpp"
#include "core/rotation.hpp"
#include "formats/view_frames.hpp"
#include "scene/imaging.hpp"
#include "stage/spot.hpp"

namespace populace::formats {
namespace {

using List = GltfDocument::List;
using std::numbers::pi;

constexpr std::string_view punctual = "KHR_lights_punctual";

struct ViewNodes {
  /// Leaves the node open.
  [[nodiscard]] JsonWriter begin(const std::string& name, const Vec3& position,
                                 const Mat3& frame) const {
    JsonWriter json;
    json.begin_object().field("name", names.take(name));
    json.field("translation", y_up() * (position - origin));
    json.key("rotation").list(to_quaternion(y_up() * frame));
    return json;
  }

  [[nodiscard]] std::uint32_t add_camera(const Camera& camera) const {
    const Vec2 extent(camera.size[0] / camera.focal_length[0],
                      camera.size[1] / camera.focal_length[1]);
    JsonWriter lens;
    lens.begin_object().field("name", camera.name).field("type", "perspective");
    lens.key("perspective").begin_object().field("aspectRatio", extent.x / extent.y);
    lens.field("yfov", portable::atan2_degrees(extent.y, 2) * pi / 90);
    lens.field("znear", near_clip).field("zfar", far_clip).end();

    JsonWriter json = begin(camera.name, to_vec3(camera.position), frame_of(camera));
    json.field("camera", document.add(List::cameras, lens));
    // glTF has no principal point, and no size in pixels.
    json.key("extras").begin_object().field("camera", camera.name).key("size").list(camera.size);
    json.key("focal_length").list(camera.focal_length);
    json.key("principal_point").list(camera.principal_point).end();
    return document.add(List::nodes, json);
  }

  /// Matt white under an irradiance of pi has a radiance of 1, which viewers show as white.
  [[nodiscard]] static JsonWriter begin_light(std::string_view name, std::string_view type,
                                              const auto& source) {
    JsonWriter light;
    light.begin_object().field("name", name).field("type", type).key("color").list(source.color);
    light.field("intensity", pi * source.strength);
    return light;
  }

  /// Leaves the node's extras open.
  JsonWriter& attach(JsonWriter& light, JsonWriter& node) const {
    document.use_extension(punctual);
    node.key("extensions").begin_object().key(punctual).begin_object();
    return node.field("light", document.add(List::lights, light))
        .end()
        .end()
        .key("extras")
        .begin_object();
  }

  [[nodiscard]] std::uint32_t add_sun(const Sun& sun) const {
    JsonWriter light = begin_light("sun", "directional", sun);
    JsonWriter node = begin("sun", origin, frame_along(-to_vec3(sun.direction)));
    attach(light, node).field("strength", sun.strength).field("angle", sun.angle).end();
    return document.add(List::nodes, node);
  }

  [[nodiscard]] std::uint32_t add_lamp(const Lamp& lamp) const {
    JsonWriter light = begin_light(lamp.name, lamp.cone ? "spot" : "point", lamp);
    if (lamp.cone) {
      const double edge = portable::sincos_degrees(*lamp.cone / 2).cosine;
      const double inner = edge + stage::spot_blend * (1 - edge);
      light.key("spot").begin_object().field("outerConeAngle", *lamp.cone / 360 * pi);
      light.field("innerConeAngle",
                  portable::atan2_degrees(std::sqrt(1 - square(inner)), inner) * pi / 180);
      light.end();
    }
    JsonWriter node =
        begin(lamp.name, to_vec3(lamp.position), frame_along(to_vec3(lamp.direction)));
    attach(light, node).field("strength", lamp.strength).field("radius", lamp.radius).end();
    return document.add(List::nodes, node);
  }

  [[nodiscard]] std::uint32_t add_lights(const Look& look, bool is_default) const {
    JsonWriter json;
    json.begin_object().field("name", names.take("lights"));
    Nodes children;
    if (look.sun.strength > 0) children.push_back(add_sun(look.sun));
    for (const Lamp& lamp : look.lamps) children.push_back(add_lamp(lamp));
    if (!children.empty()) json.key("children").list(children);
    json.key("extras").begin_object().key("sky").begin_object();
    json.key("zenith").list(look.sky.zenith).key("horizon").list(look.sky.horizon);
    json.key("ground").list(look.sky.ground).field("strength", look.sky.strength).end();
    json.field("exposure", look.exposure).field("noise", look.noise);
    return document.add(List::nodes, json.field("default_lights", is_default).end());
  }

  GltfDocument& document;
  UniqueNames& names;
  Vec3 origin;
};

}  // namespace

Nodes add_view(GltfDocument& document, const scene::LoadedScene& scene, const Arrangement& frame,
               UniqueNames& names) {
  const ViewNodes view{document, names, scene.local_origin};
  Nodes groups;
  if (!frame.cameras.empty()) {
    const std::string name = names.take("cameras");
    Nodes cameras;
    for (const Camera& camera : frame.cameras) cameras.push_back(view.add_camera(camera));
    groups.push_back(add_group(document, name, cameras));
  }
  const scene::Imaging& imaging = *scene.description.imaging;
  if (imaging.has_look) groups.push_back(view.add_lights(frame.look, imaging.look.is_default));
  return groups;
}

}  // namespace populace::formats
