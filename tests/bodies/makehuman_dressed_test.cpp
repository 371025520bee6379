// "People are dressed", with a real library.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include <gtest/gtest.h>

#include "bodies/articulation.hpp"
#include "bodies/cloth_rays.hpp"
#include "bodies/figure_maker.hpp"
#include "bodies/makehuman_figures.hpp"
#include "bodies/makehuman_people.hpp"
#include "bodies/people.hpp"

namespace populace::bodies {
namespace {

using makehuman::Kind;

/// MPFB's preset, in which any detail can be drawn, with any body at all. One in four has no suit.
PlacedPerson somebody(std::uint64_t seed, const std::string& pose) {
  static const PersonSampler sampler([] {
    PersonOptions settings;
    settings.preset = get_default_phenotype_spec();
    settings.catalog = real_library()->catalog();
    settings.detail_sections = real_library()->detail_sections();
    return settings;
  }());
  PlacedPerson placed{sampler.draw(Seed(seed)), seed, pose, {}};
  placed.person.phenotype = anyone(seed);
  std::vector<const Candidate*> suits;
  for (const Candidate& one : real_library()->catalog().clothes) {
    if (one.name.find("suit") != std::string::npos) suits.push_back(&one);
  }
  std::erase_if(placed.person.clothes,
                [](const ClothesPick& one) { return one.slot != ClothesSlot::feet; });
  Random random = Random(seed).branch("suit");
  if (random.below(4) > 0) {
    placed.person.clothes.push_back({ClothesSlot::full_body, suits[random.below(suits.size())]});
  }
  return placed;
}

std::vector<std::string> every_pose() {
  std::vector<std::string> names(pose_names.begin(), pose_names.end());
  names.emplace_back(rest_pose);
  for (const Kind kind : {Kind::poses, Kind::rig_poses}) {
    for (const auto& entry : real_library()->entries(kind)) names.push_back(entry.name);
  }
  return names;
}

FigureMaker maker_for(const std::string& rig, const std::string& proxy = {}) {
  static const Repertoire poses = [] {
    Repertoire all;
    Inputs unused;
    for (const std::string& name : every_pose()) all.add({name}, {{}, real_library(), {}}, unused);
    return all;
  }();
  return FigureMaker(poses, std::make_shared<const MakeHumanFigures>(real_bodies(), rig, proxy));
}

Vec3 between(const Figure& figure, int left_keypoint) {
  return (figure.keypoints[left_keypoint].position + figure.keypoints[left_keypoint + 1].position) /
         2.0;
}

/// For each vertex: whether it follows none of the joints from a pair of keypoints outward.
std::vector<bool> short_of(const Figure& figure, int left_keypoint) {
  std::vector<bool> is_beyond(figure.joints.size());
  for (std::size_t joint = 1; joint < is_beyond.size(); ++joint) {
    is_beyond[joint] = is_beyond[figure.joints[joint].parent] ||
                       joint == figure.keypoints[left_keypoint].joint ||
                       joint == figure.keypoints[left_keypoint + 1].joint;
  }
  std::vector<bool> region;
  region.reserve(figure.weights.size());
  for (const Weights& weights : figure.weights) region.push_back(!is_beyond[weights.joints[0]]);
  return region;
}

/// The torso and hips: at rest, from the crotch to the armpits, and not moved by an arm. What
/// moves with a thigh counts down to the hem of short shorts.
std::vector<bool> trunk_of(Figure figure) {
  put_at_rest(figure);
  const double hips = between(figure, keypoint::hip).z;
  const double length = between(figure, keypoint::shoulder).z - hips;
  std::vector<bool> region = short_of(figure, keypoint::shoulder);
  const std::vector<bool> is_above_legs = short_of(figure, keypoint::hip);
  for (std::size_t vertex = 0; vertex < region.size(); ++vertex) {
    const double height = (figure.mesh.positions[vertex].z - hips) / length;
    if (height < (is_above_legs[vertex] ? -0.2 : -0.12) || height > 0.8) region[vertex] = false;
  }
  return region;
}

/// Skin that is removed must not leave a hole, so rays from inside the trunk are stopped too.
std::size_t gaps_around(const Figure& figure, Random random) {
  const double hips = figure.rest_joints[figure.keypoints[keypoint::hip].joint].position.z;
  const double shoulders =
      figure.rest_joints[figure.keypoints[keypoint::shoulder].joint].position.z;
  const double wanted = std::lerp(hips, shoulders, random.uniform(0.1, 0.5));
  const auto miss = [&](int joint) {
    return std::abs(figure.rest_joints[joint].position.z - wanted);
  };
  int nearest = figure.keypoints[keypoint::nose].joint;
  for (int joint = nearest; joint >= 0; joint = figure.joints[joint].parent) {
    if (miss(joint) < miss(nearest)) nearest = joint;
  }
  const double angle = random.uniform(0, std::numbers::pi);
  const Vec3 level =
      Vec3(std::cos(angle), std::sin(angle), 0) * figure.rest_joints[nearest].rotation;
  const Vec3 way = figure.joints[nearest].rotation * level;
  return count_gaps(figure.mesh, figure.joints[nearest].position, std::array{way, -way});
}

void expect_dressed(const FigureMaker& maker, const PlacedPerson& placed) {
  SCOPED_TRACE("seed " + std::to_string(placed.seed) + " in " + placed.pose);
  const Figure figure = maker.make(placed);
  ASSERT_TRUE(std::ranges::all_of(
      figure.mesh.positions, [](const Vec3& point) { return std::isfinite(glm::length(point)); }));
  const Exposure exposure = measure_exposure(figure.mesh, trunk_of(figure));
  EXPECT_EQ(exposure.bare_faces, 0U);
  // A trunk has about half a square metre. The lining is for slits, and no garment.
  EXPECT_LT(exposure.bare_lining / square(figure.stature / 1.7), 0.005);
  EXPECT_EQ(gaps_around(figure, Random(placed.seed)), 0U);
}

TEST(MakeHumanDressed, OpaqueClothCoversTorsoAndHipsAtEveryAgeAndInEveryPose) {
  SKIP_WITHOUT_DATA();
  const FigureMaker maker = maker_for("game_engine");
  const std::vector<std::string> poses = every_pose();
  ASSERT_GE(poses.size(), 26U);
  std::array<int, 5> ages{};
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    const PlacedPerson placed = somebody(seed, poses[seed % poses.size()]);
    ++ages.at(static_cast<std::size_t>(placed.person.phenotype.age * 4.99));
    expect_dressed(maker, placed);
  }
  EXPECT_GT(std::ranges::min(ages), 100);
}

TEST(MakeHumanDressed, SoItDoesWithEveryRigAndProxy) {
  SKIP_WITHOUT_DATA();
  const std::vector<std::string> poses = every_pose();
  std::uint64_t seed = 1000;
  const auto check = [&](const FigureMaker& maker) {
    for (int i = 0; i < 10; ++i, ++seed) {
      expect_dressed(maker, somebody(seed, poses[seed % poses.size()]));
    }
  };
  for (const auto& rig : real_library()->entries(Kind::rigs)) check(maker_for(rig.name));
  for (const auto& proxy : real_library()->entries(Kind::proxymeshes)) {
    check(maker_for("", proxy.name));
  }
  EXPECT_EQ(seed, 1080U);
}

TEST(MakeHumanDressed, TheRaysNoticeClothThatIsNotOpaque) {
  SKIP_WITHOUT_DATA();
  Figure figure = maker_for("game_engine").make(somebody(1, "stand"));
  for (Part& part : figure.mesh.parts) {
    figure.mesh.materials[part.material].alpha = Material::Alpha::blend;
    if (part.names.front() != "skin" && part.names.back() == "clothes") part.names.front() = "skin";
  }
  EXPECT_GT(measure_exposure(figure.mesh, trunk_of(figure)).bare_faces, 500U);
  EXPECT_EQ(gaps_around(figure, Random(1)), 2U);
}

TEST(MakeHumanDressed, NoSkinPokesThroughInOrdinaryPoses) {
  SKIP_WITHOUT_DATA();
  const FigureMaker maker = maker_for("game_engine");
  const std::array poses = {"stand", "walk", "sit", "reach", "standing01", "standing02", "run01"};
  int clean = 0;
  for (std::uint64_t seed = 0; seed < 140; ++seed) {
    const PlacedPerson placed = somebody(seed, poses[seed % poses.size()]);
    const Figure figure = maker.make(placed);
    // A hand may lie on cloth.
    const double area = poking_area(figure.mesh, short_of(figure, keypoint::wrist));
    // On an extreme body, a few faces of a limb may cross a hem.
    EXPECT_LT(area, 15e-4) << seed << " in " << placed.pose;
    clean += area < 5e-4 ? 1 : 0;
  }
  EXPECT_GE(clean, 137);
}

/// The top of the first part of this name, as a share of the stature.
double top_of(const RestBody& body, const std::string& name) {
  const auto part =
      std::ranges::find(body.mesh.parts, name, [](const Part& one) { return one.names[0]; });
  double top = 0;
  for (std::uint32_t i = 0; part != body.mesh.parts.end() && i < part->triangle_count; ++i) {
    top = std::max(top, body.mesh.positions[body.mesh.triangles[part->first_triangle + i][0]].z);
  }
  return top / body.stature;
}

TEST(MakeHumanDressed, SocksAndPlainClothesEndWhereAPickCoversThem) {
  SKIP_WITHOUT_DATA();
  Person person;
  person.clothes = {{ClothesSlot::feet, named("shoes04")}};
  const RestBody plain = real_bodies().make(person);
  person.clothes.push_back({ClothesSlot::full_body, named("female_sportsuit01")});
  const RestBody suited = real_bodies().make(person);
  EXPECT_LT(top_of(suited, "shoes04"), top_of(plain, "shoes04") - 0.02);
  // Soles stay, whatever a shoe is bound to.
  for (const char* shoes : {"shoes01", "shoes02", "shoes03", "shoes04", "shoes05", "shoes06"}) {
    Person shod;
    shod.clothes = {{ClothesSlot::feet, named(shoes)}};
    const Bounds alone = real_bodies().make(shod).mesh.bounds();
    shod.clothes.push_back(person.clothes.back());
    EXPECT_EQ(real_bodies().make(shod).mesh.bounds().min.z, alone.min.z) << shoes;
  }
  // Its short top leaves the waist bare, and covers the shoulders, which are at 0.8.
  EXPECT_GT(top_of(plain, "plain_top"), 0.8);
  EXPECT_NEAR(top_of(suited, "plain_top"), 0.7, 0.05);
}

/// The targets that change a body of this age.
std::set<std::string> targets_that_apply(const std::vector<std::string>& names, double age) {
  const Phenotype phenotype{.age = age, .race = {}};
  const std::vector<Vec3> plain = real_bodies().vertices(phenotype, {});
  std::set<std::string> applied;
  for (const std::string& name : names) {
    if (real_bodies().vertices(phenotype, std::array{Detail{name, 1}}) != plain) {
      applied.insert(name);
    }
  }
  return applied;
}

TEST(MakeHumanDressed, MinorsGetNoneOfTheShapesThatAreForAdults) {
  SKIP_WITHOUT_DATA();
  std::vector<std::string> names;
  for (const char* section : {"breast", "buttocks", "pelvis"}) {
    for (const DetailCategory& category : real_library()->detail_sections().at(section)) {
      for (const auto& [side, target] : category.opposites) {
        if (real_library()->find(Kind::targets, target) != nullptr) names.push_back(target);
      }
    }
  }
  for (const std::string stem : {"measure-bust-circ", "measure-underbust-circ", "measure-hips-circ",
                                 "torso-muscle-pectoral"}) {
    names.insert(names.end(), {stem + "-decr", stem + "-incr"});
  }
  names.insert(names.end(), {"asymm-breast-1-l", "measure-waist-circ-incr"});
  EXPECT_EQ(targets_that_apply(names, adult_age).size(), 26U);
  EXPECT_EQ(targets_that_apply(names, std::nextafter(adult_age, 0)),
            std::set<std::string>{"measure-waist-circ-incr"});
}

TEST(MakeHumanDressed, CupSizeFirmnessAndSkinTexturesAreForAdults) {
  SKIP_WITHOUT_DATA();
  for (const double age : {0.0, 0.2, std::nextafter(adult_age, 0), adult_age}) {
    Person person;
    person.skin = named("young_caucasian_female");
    person.phenotype.gender = 0;
    person.phenotype.age = age;
    const RestBody neutral = real_bodies().make(person);
    person.phenotype.cupsize = person.phenotype.firmness = 1;
    const bool is_adult = age >= 0.355;
    EXPECT_EQ(real_bodies().make(person).mesh.positions != neutral.mesh.positions, is_adult);
    ASSERT_EQ(neutral.mesh.parts[0].names[0], "skin");
    const Material& skin = neutral.mesh.materials[neutral.mesh.parts[0].material];
    EXPECT_EQ(skin.base_color_texture.image != nullptr, is_adult);
  }
}

}  // namespace
}  // namespace populace::bodies
