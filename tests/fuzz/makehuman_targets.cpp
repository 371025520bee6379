#include "assets/makehuman_files.hpp"
#include "assets/makehuman_pack.hpp"
#include "bodies/makehuman_people.hpp"
#include "bodies/makehuman_shape.hpp"
#include "bodies/motion.hpp"
#include "bodies/tube_body.hpp"
#include "fuzz/mutate.hpp"
#include "fuzz/target.hpp"

namespace populace::fuzz {
namespace {

namespace fs = std::filesystem;
using bodies::open_library;
using makehuman::Kind;

constexpr const char* garment = "library/clothes/coat/coat.mhclo";
constexpr const char* rig = "library/rigs/standard/rig.game_engine.json";

/// Puts each input in place of one of the companion library's files, which is also the sample.
Reader replacing(const fs::path& file, const std::function<void(const makehuman::Library&)>& read) {
  put("samples" / file.filename(), bytes_of(file));
  return [=, library = open_library("library")](std::string_view input) {
    put(file, input);
    read(*library);
  };
}

void read_garment(const makehuman::Library& library) {
  const makehuman::Asset asset = read_asset(library.entries(Kind::clothes).front().path, library);
  for (const std::uint32_t point : asset.surface.points) {
    require(point < asset.bindings.size(), "a point has no binding");
  }
}

void read_material(const makehuman::Library& library) {
  makehuman::read_material(library.materials(Kind::clothes).front(), library);
}

Reader textures() {
  const auto library = open_library("library");
  const makehuman::Asset asset = read_asset(library->entries(Kind::clothes).front().path, *library);
  const fs::path file = "library/clothes/coat/coat.png";
  return [read = replacing(file, [=](const makehuman::Library&) {
            shows_through(*makehuman::read_texture(file), asset.surface, {file});
          })](std::string_view input) { read(with_png_checksums(input)); };
}

Reader rigs(const fs::path& file) {
  makehuman::BaseMesh base;
  base.groups["joint-l-knee"] = {1, 2, 3};
  return replacing(file, [base](const makehuman::Library& library) {
    read_rig(library.entries(Kind::rigs).front(), library, base);
  });
}

/// No base mesh is small, so the input is what follows a whole one.
Reader base_meshes() {
  return [base = bodies::tube::base_mesh()](std::string_view input) {
    makehuman::read_base_mesh(put("base.obj", base + std::string(input)));
  };
}

Reader rig_poses() {
  put("library/3dobjs/base.obj", bodies::tube::base_mesh());
  for (const auto& [name, weight] : bodies::macro_stack({})) {
    put("library/targets/macrodetails/" + name + ".target", "");
  }
  return [maker = bodies::BodyMaker(open_library("library"))](std::string_view input) {
    bodies::read_rig_pose(put("pose.json", input), maker);
  };
}

void read_pack_list(const makehuman::Library& /*as_it_was*/) {
  const auto library = open_library("library");
  if (!library->warnings().empty()) throw InputError(library->warnings().front());
}

void add_pack(std::string_view input) {
  fs::remove_all("added");
  makehuman::add_pack(put("pack.zip", input), "added", false);
}

void read_target(std::string_view input) { makehuman::read_target(put("nose.target", input)); }

}  // namespace

std::vector<Target> makehuman_targets() {
  return {
      {"makehuman_base", base_meshes, 20},
      {"makehuman_target", [] { return Reader(read_target); }},
      {"makehuman_asset", [] { return replacing(garment, read_garment); }},
      {"makehuman_mesh", [] { return replacing("library/clothes/coat/coat.obj", read_garment); }},
      {"makehuman_material",
       [] { return replacing("library/clothes/coat/coat.mhmat", read_material); }},
      {"makehuman_texture", textures},
      {"makehuman_rig", [] { return rigs(rig); }},
      {"makehuman_weights", [] { return rigs("library/rigs/standard/weights.game_engine.json"); }},
      {"makehuman_pose", rig_poses, 10},
      {"makehuman_pack_list", [] { return replacing("library/packs/coats.json", read_pack_list); }},
      {"makehuman_pack", [] { return Reader(add_pack); }},
  };
}

}  // namespace populace::fuzz
