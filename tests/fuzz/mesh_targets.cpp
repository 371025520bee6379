#include <typeinfo>

#include "assets/height_map.hpp"
#include "assets/importer/ply_scene.hpp"
#include "assets/importer/whole_files.hpp"
#include "assets/mesh_file.hpp"
#include "assets/texture_store.hpp"
#include "fuzz/mutate.hpp"
#include "fuzz/target.hpp"
#include "fuzz/workload.hpp"
#include "scene/density_images.hpp"
#include "stage/drawable.hpp"
#include "stage/pixels.hpp"

namespace populace::fuzz {
namespace {

namespace fs = std::filesystem;

/// What geometry/mesh.hpp promises, and all later layers rely on.
void check_mesh(const Mesh& mesh) {
  const std::size_t count = mesh.positions.size();
  for (const Vec3& point : mesh.positions) {
    require(std::isfinite(point.x + point.y + point.z), "a position is not finite");
  }
  for (const std::size_t size :
       {mesh.normals.size(), mesh.texture_coordinates.size(), mesh.colors.size()}) {
    require(size == 0 || size == count, "some vertices lack an attribute");
  }
  for (const auto& corners : mesh.triangles) {
    require(std::ranges::max(corners) < count, "a corner is no vertex");
  }
  std::size_t covered = 0;
  for (const Part& part : mesh.parts) {
    require(part.first_triangle == covered && !part.names.empty(), "a part is out of order");
    require(part.material < mesh.materials.size(), "a part has no material");
    covered += part.triangle_count;
  }
  require(covered == mesh.triangles.size(), "a triangle is in no part");
  if (covered > 0) stage::make_drawable("mesh", mesh, Mat3(1));
}

/// A loader leaves out, with a warning, a material or texture that it cannot use.
void refuse_if_warned(const Inputs& inputs) {
  if (!inputs.warnings.empty()) throw InputError(inputs.warnings.front());
}

void load(const fs::path& file) {
  Inputs inputs;
  check_mesh(load_mesh(file, inputs).mesh);
  refuse_if_warned(inputs);
}

Reader loading(const fs::path& file) {
  return [file](std::string_view input) { load(put(file, input)); };
}

/// Puts each input in place of a companion of `mesh`, which is also the sample.
Reader replacing(const fs::path& file, const fs::path& mesh) {
  put("samples" / file, bytes_of(file));
  return [=](std::string_view input) {
    put(file, input);
    load(mesh);
  };
}

/// The importer is a program of its own, whose parsers refuse with a plain std::runtime_error.
Reader in_importer(const auto& parse) {
  return [&parse](std::string_view input) {
    try {
      parse(input);
    } catch (const std::runtime_error& error) {
      if (typeid(error) != typeid(std::runtime_error)) throw;
      throw InputError(error.what());
    }
  };
}

/// Through the importer, for what the library makes of its answer.
void import_ply(std::string_view input) {
  in_importer(imported::read_ply)(input);
  load(put("mesh.ply", input));
}

void read_texture(std::string_view input) {
  Inputs inputs;
  const MeshSource source{"mesh.obj", inputs};
  const auto image = TextureStore(source).from_bytes(with_png_checksums(input), "texture");
  refuse_if_warned(inputs);
  if (!stage::decode(*image, 4)) throw InputError("the texture cannot be decoded");
}

Reader grey_images() {
  return [scene = describe(bytes_of("spread.yaml"), "spread.yaml")](std::string_view input) {
    Inputs inputs;
    put("grey.png", with_png_checksums(input));
    scene::load_density_images(scene, inputs);
    check_mesh(load_height_map("grey.png", {1, 1}, 0.1, inputs));
  };
}

}  // namespace

std::vector<Target> mesh_targets() {
  return {
      {"obj", [] { return replacing("tent.obj", "tent.obj"); }},
      {"mtl", [] { return replacing("tent.mtl", "tent.obj"); }},
      {"gltf", [] { return loading("mesh.gltf"); }},
      {"glb", [] { return loading("mesh.glb"); }},
      {"ply", [] { return in_importer(imported::read_ply); }},
      {"ply_import", [] { return Reader(import_ply); }, 20},
      {"stl", [] { return in_importer(imported::whole_stl); }},
      {"fbx", [] { return in_importer(imported::whole_fbx); }},
      {"texture", [] { return Reader(read_texture); }},
      {"grey_image", grey_images},
  };
}

}  // namespace populace::fuzz
