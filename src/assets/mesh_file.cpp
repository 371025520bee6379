#include "assets/mesh_file.hpp"

#include <fmt/core.h>

#include "assets/limits.hpp"
#include "assets/mesh_formats.hpp"
#include "assets/words.hpp"
#include "core/text.hpp"

namespace populace {

MeshFile load_mesh(const std::filesystem::path& path, Inputs& inputs) {
  constexpr std::array<std::string_view, 7> extensions = {".glb", ".gltf", ".obj", ".fbx",
                                                          ".dae", ".ply",  ".stl"};
  const MeshSource source{path, inputs};
  const std::string extension = ascii_lower(path.extension().string());
  if (std::ranges::find(extensions, extension) == extensions.end()) {
    source.fail(
        fmt::format("{} is not the extension of a mesh format that can be read; export the "
                    "mesh as .glb, .gltf, .obj, .fbx, .dae, .ply or .stl",
                    quote(path.extension().string())));
  }
  const std::string bytes = inputs.read(path, largest_mesh_file);
  if (bytes.empty()) source.fail("the file is empty");
  // A binary STL file may start with anything.
  if (extension != ".stl" && is_utf16(bytes)) source.fail(utf16_refusal);
  if (extension == ".glb" || extension == ".gltf") return {read_gltf(source, bytes), {}, {}};
  if (extension == ".obj") return {read_obj(source, bytes), {}, {}};
  return import_mesh(source, bytes, extension.substr(1));
}

}  // namespace populace
