#include "formats/usd_view.hpp"

#include <numbers>

#include "core/rotation.hpp"
#include "formats/view_frames.hpp"
#include "stage/spot.hpp"

namespace populace::formats {
namespace {

using std::numbers::pi;

/// Full-frame film's 36 mm. USD measures lenses in tenths of the stage's unit.
constexpr double film_width = 0.36;

void write_pose(UsdText& usd, const Vec3& position, const Mat3& frame) {
  const auto [x, y, z, w] = to_quaternion(frame);
  usd.attribute("double3 xformOp:translate", position);
  usd.attribute("quatd xformOp:orient", std::array{w, x, y, z});
  usd.line(R"(uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:orient"])");
}

void write_camera(UsdText& usd, const Camera& camera, const Vec3& origin) {
  const Vec2 size(camera.size[0], camera.size[1]);
  const double focal_length = camera.focal_length[0] * film_width / size.x;
  const Vec2 pixel = focal_length / Vec2(camera.focal_length[0], camera.focal_length[1]);
  const Vec2 middle = (size - 1.0) / 2.0;
  usd.attribute("float focalLength", focal_length);
  usd.attribute("float horizontalAperture", film_width);
  usd.attribute("float verticalAperture", size.y * pixel.y);
  // The offsets move the film, and its Y points up.
  usd.attribute("float horizontalApertureOffset", (middle.x - camera.principal_point[0]) * pixel.x);
  usd.attribute("float verticalApertureOffset", (camera.principal_point[1] - middle.y) * pixel.y);
  usd.attribute("float2 clippingRange", std::array{near_clip, far_clip});
  usd.attribute("custom int2 populace:size", camera.size);
  write_pose(usd, to_vec3(camera.position) - origin, frame_of(camera));
}

void write_emission(UsdText& usd, const std::array<double, 3>& color, double intensity,
                    double exposure) {
  usd.attribute("color3f inputs:color", to_floats(color));
  usd.attribute("float inputs:intensity", intensity);
  usd.attribute("float inputs:exposure", exposure);
}

void write_sun(UsdText& usd, const Look& look) {
  usd.open("def DistantLight", "sun");
  write_emission(usd, look.sun.color, pi * look.sun.strength, look.exposure);
  usd.line("bool inputs:normalize = 1");
  usd.attribute("float inputs:angle", look.sun.angle);
  write_pose(usd, Vec3(0), frame_along(-to_vec3(look.sun.direction)));
  usd.close();
}

void write_sky(UsdText& usd, const Look& look) {
  // A dome without a texture has one colour: this one gives the ground the same light.
  const Vec3 color = to_vec3(look.sky.zenith) * 0.8 + to_vec3(look.sky.horizon) * 0.2;
  usd.open("def DomeLight", "sky");
  write_emission(usd, to_array(color), look.sky.strength, look.exposure);
  usd.close();
}

void write_lamp(UsdText& usd, const Lamp& lamp, double exposure, const Vec3& origin,
                UniqueNames& names) {
  std::vector<std::string> metadata = {display_name(lamp.name)};
  if (lamp.cone) metadata.emplace_back(R"(prepend apiSchemas = ["ShapingAPI"])");
  usd.open("def SphereLight", names.take(usd_identifier(lamp.name)), metadata);
  // Normalising divides by the ball's area, of which a quarter faces any one way.
  write_emission(usd, lamp.color, 4 * pi * lamp.strength, exposure);
  usd.line("bool inputs:normalize = 1");
  usd.attribute("float inputs:radius", std::max(lamp.radius, 0.001));
  if (lamp.cone) {
    usd.attribute("float inputs:shaping:cone:angle", *lamp.cone / 2);
    usd.attribute("float inputs:shaping:cone:softness", 1 - std::sqrt(1 - stage::spot_blend));
  }
  write_pose(usd, to_vec3(lamp.position) - origin, frame_along(to_vec3(lamp.direction)));
  usd.close();
}

}  // namespace

void write_usd_view(UsdText& usd, const scene::LoadedScene& scene, const Arrangement& frame,
                    UniqueNames& names) {
  const scene::Imaging& imaging = *scene.description.imaging;
  if (!imaging.cameras.empty()) {
    usd.open("def Xform", names.take("cameras"));
    // Refused cameras take their names too, so that a camera has one path in all frames.
    UniqueNames taken;
    std::vector<std::string> prims;
    prims.reserve(imaging.camera_names.size());
    for (const std::string& name : imaging.camera_names) {
      prims.push_back(taken.take(usd_identifier(name)));
    }
    for (const Camera& camera : frame.cameras) {
      const bool is_known =
          camera.index < prims.size() && imaging.camera_names[camera.index] == camera.name;
      usd.open("def Camera",
               is_known ? prims[camera.index] : taken.take(usd_identifier(camera.name)),
               {display_name(camera.name)});
      write_camera(usd, camera, scene.local_origin);
      usd.close();
    }
    usd.close();
  }
  if (!imaging.has_look) return;
  const Look& look = frame.look;
  usd.open("def Xform", names.take("lights"));
  UniqueNames taken;
  for (const char* reserved : {"sun", "sky"}) taken.take(reserved);
  if (look.sun.strength > 0) write_sun(usd, look);
  if (look.sky.strength > 0) write_sky(usd, look);
  for (const Lamp& lamp : look.lamps)
    write_lamp(usd, lamp, look.exposure, scene.local_origin, taken);
  usd.close();
}

void write_usd_tints(UsdText& usd, const std::vector<UsdLook>& looks, const Tints& tints) {
  if (looks.empty()) return;
  usd.open("over", "Looks");
  for (const UsdLook& look : looks) {
    const std::array<float, 4> color = to_floats(tints.apply(look.material, look.base_color));
    usd.open("over", look.prim);
    usd.open("over", "surface");
    usd.attribute("color3f inputs:diffuseColor", std::array{color[0], color[1], color[2]});
    usd.close();
    if (look.has_color_texture) {
      usd.open("over", "color");
      usd.attribute("float4 inputs:scale", color);
      usd.close();
    }
    usd.close();
  }
  usd.close();
}

}  // namespace populace::formats
