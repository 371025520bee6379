// Bodies from a library that is written here, in which a person is a tube. Heights are on the
// unmorphed body, in metres.
#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "bodies/cloth_rays.hpp"
#include "bodies/makehuman_people.hpp"
#include "bodies/makehuman_shape.hpp"
#include "bodies/tube_body.hpp"

namespace populace::bodies {
namespace {

using namespace tube;
using Names = std::vector<std::string>;

constexpr double adult = 0.5, minor = 0.35;

class MadeUpLibrary : public ::testing::Test {
 protected:
  MadeUpLibrary() {
    static const std::string base = base_mesh();
    folder_.write("3dobjs/base.obj", base);
    for (const double age : {adult, minor}) {
      for (const double cup : {0.5, 1.0}) {
        for (const auto& [name, weight] : macro_stack({.age = age, .cupsize = cup, .race = {}})) {
          const bool is_cup = name.find("maxcup") != std::string::npos;
          folder_.write("targets/macrodetails/" + name + ".target", is_cup ? "9000 0 0 1\n" : "");
        }
      }
    }
    folder_.write("clothes/cloth.mhmat", "name cloth\ndiffuseColor 0.1 0.2 0.3\n");
    folder_.write("clothes/veil.mhmat", "name veil\nopacity 0.9\n");
  }

  /// A tube 1 cm outside the skin.
  void add_garment(const std::string& name, double from, double to,
                   const std::string& material = "cloth") const {
    std::string text = fmt::format("obj_file a.obj\nmaterial ../{}.mhmat\nverts 0\n", material);
    std::string mesh;
    const int rings = (ring_at(to) - ring_at(from)) / 4 + 1;
    for (int i = 0; i < rings * around; ++i) {
      const int vertex = (ring_at(from) + i / around * 4) * around + i % around;
      text += fmt::format("{0} {0} {0} 1 0 0 {1}\n", vertex, in_file(outward(i) * 0.01));
      mesh += "v 0 0 0\n";
    }
    folder_.write(fmt::format("clothes/{0}/{0}.mhclo", name), text);
    folder_.write(fmt::format("clothes/{}/a.obj", name), mesh + tube_faces(0, rings));
  }

  [[nodiscard]] BodyMaker open() const { return BodyMaker(open_library(folder_.path())); }

  /// Whatever is picked, nothing but cloth may show from the crotch to the armpits.
  static RestBody dress(const BodyMaker& bodies, double age, const Names& picks,
                        ClothesSlot slot = ClothesSlot::full_body) {
    Person person;
    person.phenotype.age = age;
    for (const std::string& name : picks) person.clothes.push_back({slot, named(name)});
    RestBody body = bodies.make(person, {"", "", true});
    std::vector<bool> region;
    region.reserve(body.mesh.positions.size());
    for (const Vec3& point : body.mesh.positions) {
      region.push_back(point.z + soles > -0.04 && point.z + soles < 0.44);
    }
    const Exposure exposure = measure_exposure(body.mesh, region);
    EXPECT_EQ(exposure.bare_faces, 0U);
    EXPECT_EQ(exposure.bare_lining, 0);
    for (int step = 0; step < 24; ++step) {
      const Vec3 inside(0.001, 0.002, 0.02 * step - 0.035 - soles);
      EXPECT_EQ(count_gaps(body.mesh, inside, std::array{outward(7 * step)}), 0U) << step;
    }
    return body;
  }

  testing::TemporaryFolder folder_;
};

TEST_F(MadeUpLibrary, PlainClothesAreAddedWhereOpaquePicksLeaveAnythingBare) {
  add_garment("overall", -0.6, 0.55);
  add_garment("shirt", 0.1, 0.55);
  add_garment("jeans", -0.6, 0.2);
  add_garment("crop_top", 0.3, 0.55);
  add_garment("sheer", -0.6, 0.55, "veil");
  const BodyMaker bodies = open();
  const auto added = [&](const Names& picks) {
    Names kinds;
    for (const std::string& name : dress(bodies, adult, picks).added_clothes) {
      kinds.emplace_back(name == "plain_top" ? "top" : "bottom");
    }
    return kinds;
  };
  EXPECT_EQ(added({}), (Names{"top", "bottom"}));
  EXPECT_EQ(added({"overall"}), Names{});
  EXPECT_EQ(added({"shirt", "jeans"}), Names{});
  EXPECT_EQ(added({"shirt"}), Names{"bottom"});
  EXPECT_EQ(added({"crop_top", "jeans"}), Names{"top"});
  EXPECT_EQ(added({"sheer"}), (Names{"top", "bottom"}));
}

TEST_F(MadeUpLibrary, UnderwearIsNoCoverForAMinor) {
  add_garment("long_johns", -0.6, 0.55);
  add_garment("Swimsuit2", -0.6, 0.55);
  const BodyMaker bodies = open();
  for (const auto& [name, slot] :
       {std::pair("long_johns", ClothesSlot::underwear), {"Swimsuit2", ClothesSlot::full_body}}) {
    EXPECT_EQ(dress(bodies, adult, {name}, slot).added_clothes, Names{});
    const RestBody body = dress(bodies, minor, {name}, slot);
    EXPECT_EQ(body.added_clothes.size(), 2U);
    EXPECT_EQ(body.left_out, Names{name});
  }
}

TEST_F(MadeUpLibrary, ShapesThatAreRuledOutAreKnownByNameFolderOrSection) {
  const Names never = {"genitals/a", "pelvis/bulge-incr", "torso/Penis-length", "legs/listed"};
  const Names for_adults = {"breast/b", "buttocks/c", "pelvis/d", "torso/measure-bust-circ-incr",
                            "other_pack/e"};
  const Names for_all = {"nose/f"};
  for (const Names& paths : {never, for_adults, for_all}) {
    for (const std::string& path : paths)
      folder_.write("targets/" + path + ".target", "9000 1 0 0");
  }
  folder_.write(
      "targets/target.json",
      R"({"genitals": {"categories": [{"name": "listed", "has_left_and_right": false}]}})");
  const BodyMaker bodies = open();
  const auto shift = [&](double age, const std::string& path) {
    const Detail detail{std::filesystem::path(path).filename(), 0.5};
    return bodies.vertices({.age = age, .race = {}}, {&detail, 1})[9000].x - radius;
  };
  for (const double age : {adult, minor}) {
    for (const std::string& path : never) EXPECT_NEAR(shift(age, path), 0, 1e-7) << path;
    for (const std::string& path : for_all) EXPECT_NEAR(shift(age, path), 0.05, 1e-7) << path;
    for (const std::string& path : for_adults) {
      EXPECT_NEAR(shift(age, path), age == adult ? 0.05 : 0, 1e-7) << path;
    }
    EXPECT_EQ(bodies.vertices({.age = age, .cupsize = 1, .race = {}}, {})[9000].y < -0.01,
              age == adult);
  }
}

TEST_F(MadeUpLibrary, DeletedVerticesHideTheFacesBetweenThem) {
  for (const auto& [name, list] : {std::pair("ring", ""), {"sock", "60 - 299\n300-419 420\n"}}) {
    folder_.write(fmt::format("clothes/{}.mhclo", name),
                  fmt::format("obj_file a.obj\nverts 0\n0\n1\n2\ndelete_verts\n{}", list));
  }
  folder_.write("clothes/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const BodyMaker bodies = open();
  const auto skin_triangles = [&](const char* name) {
    return dress(bodies, adult, {name}, ClothesSlot::feet).mesh.parts[0].triangle_count;
  };
  // Six whole rings of vertices have five of quads between them.
  EXPECT_EQ(skin_triangles("ring") - skin_triangles("sock"), 5U * around * 2);
}

TEST_F(MadeUpLibrary, FeetStayOnTheFloorWhenADetailLiftsOrLowersThem) {
  std::string lift;
  for (int vertex = 0; vertex < 5 * around; ++vertex) lift += fmt::format("{} 0 .2 0\n", vertex);
  folder_.write("targets/legs/shorter.target", lift);
  folder_.write("targets/legs/longer.target", "0 0 -.3 0\n");
  const BodyMaker bodies = open();
  for (const auto& [name, change] : {std::pair("shorter", -0.02), {"longer", 0.03}}) {
    const std::vector<Vec3> base = bodies.vertices({}, std::array{Detail{name, 1}});
    EXPECT_EQ(base[0].z, 0);
    EXPECT_NEAR(stature_of(base), crown - soles + change, 1e-6);
  }
}

TEST_F(MadeUpLibrary, WhatIsBrokenOrRuledOutIsNamedBeforeAnyoneIsBuilt) {
  add_garment("suit_cut_short", -0.6, 0.55);
  folder_.write("clothes/suit_cut_short/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  add_garment("suit_unpainted", -0.6, 0.55, "unpainted");
  folder_.write("clothes/unpainted.mhmat", "name unpainted\ndiffuseTexture gone.png\n");
  folder_.write("clothes/suit_unpainted/suit_unpainted.mhw", "{");
  folder_.write("clothes/suit_ruled_out/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  folder_.write("clothes/suit_ruled_out/suit_ruled_out.mhclo",
                fmt::format("obj_file a.obj\nverts 0\n{0}\n{0}\n{0}\n", first_marker));
  const BodyMaker bodies = open();
  PersonOptions settings;
  settings.catalog = bodies.library().catalog();
  EXPECT_EQ(settings.catalog.clothes.size(), 3U);
  settings.preset.assets.clothes[ClothesSlot::full_body].include_any = "suit";
  bodies.prepare(settings);
  const std::string warnings = fmt::format("{}", fmt::join(bodies.warnings(), "\n"));
  for (const char* part :
       {"suit_cut_short.mhclo", "gone.png", "suit_unpainted.mhw", "suit_ruled_out.mhclo"}) {
    EXPECT_CONTAINS(warnings, part);
  }
  for (const char* name : {"suit_cut_short", "suit_ruled_out"}) {
    EXPECT_EQ(dress(bodies, adult, {name}).left_out, Names{name});
  }
  EXPECT_EQ(dress(bodies, adult, {"suit_unpainted"}).added_clothes, Names{});
}

TEST_F(MadeUpLibrary, AUsersOwnRigFollowsTheBody) {
  const std::string rig = R"({
    "top": {"parent": "stem", "roll": 1.5707963267948966,
            "head": {"strategy": "MEAN", "vertex_indices": [6660, 6690]},
            "tail": {"strategy": "XYZ", "vertex_indices": [15, 0, 13379]}},
    "stem": {"parent": "", "head": {"strategy": "VERTEX", "vertex_index": 0},
             "tail": {"strategy": "CUBE", "cube_name": "joint-l-knee"}}})";
  folder_.write("rigs/mine.json", rig);
  folder_.write("rigs/weights.mine.json",
                R"({"weights": {"top": [[5, 0.6]], "stem": [[5, 0.2]]}})");
  folder_.write("rigs/unweighted.json", rig);
  const BodyMaker bodies = open();
  Warnings warnings;
  const RestBody body = bodies.make({}, {bodies.choose_rig("custom.mine", warnings), "", true});
  ASSERT_EQ(body.bones.size(), 2U);
  const Bone &stem = body.bones[0], &top = body.bones[1];
  EXPECT_EQ(top.parent, 0);
  EXPECT_LT(glm::distance(stem.head, Vec3(radius, 0, 0)), 1e-6);
  EXPECT_LT(glm::distance(stem.tail, Vec3(0, 0, -soles)), 1e-6);
  EXPECT_LT(glm::distance(top.head, Vec3(0, 0, 0.825)), 1e-6);
  EXPECT_LT(glm::distance(top.tail, Vec3(0, 0, 1.65)), 1e-6);
  // A quarter turn about Z, the bone's direction, takes its X axis to Y.
  EXPECT_LT(glm::distance(top.axes[0], Vec3(0, 1, 0)), 1e-6);
  EXPECT_NEAR((*body.base_weights)[5][0].weight, 0.75, 1e-6);

  EXPECT_EQ(bodies.choose_rig("NONE", warnings), "");
  EXPECT_TRUE(warnings.empty());
  const auto error = [&](const char* name) {
    return testing::input_error([&] { std::ignore = bodies.choose_rig(name, warnings); });
  };
  EXPECT_CONTAINS(error("custom.mien"), "custom.mine");
  EXPECT_CONTAINS(error("custom.unweighted"), "weights.unweighted.json");
}

}  // namespace
}  // namespace populace::bodies
