#include <numbers>

#include <gtest/gtest.h>

#include "core/parallel.hpp"
#include "core/rotation.hpp"
#include "render/studio.hpp"
#include "render/texture_cache.hpp"
#include "stage/pixels.hpp"

namespace populace::render {
namespace {

using namespace populace::testing;

constexpr int side = Studio::side;
const Vec3 far_away{4e6, -3e6, 1000};

Mesh block(const Vec3& low, const Vec3& high, double grey = 0.5) {
  return whole(box_piece({low, high}), matt(grey));
}

std::uint32_t id_at(const Picture& picture, int x, int y) { return picture.ids[y * side + x]; }

/// Its western half is a hole, and is red there.
Material half_cut_away(Material::Alpha alpha) {
  Material material = matt(1);
  material.alpha = alpha;
  material.base_color_texture = painted(64, 64, [](int x, int /*y*/) {
    return x < 32 ? Texel{255, 0, 0, 0} : Texel{0, 200, 0, 255};
  });
  material.base_color_texture.wrap_u = stage::clamp_to_edge;
  return material;
}

/// Blocks on a floor under a sun, a sky and a lamp, seen from the side.
Studio still_life(const Vec3& origin = Vec3(0)) {
  Studio studio(origin);
  studio.add_floor(matt(0.5));
  studio.place(block({-1, -1, 0}, {1, 1, 1}), {0, 0, 0}).rotation = to_quaternion(yaw_rotation(25));
  studio.place(sheet({-1, -1}, {1, 1}, 0, half_cut_away(Material::Alpha::mask)), {1, 0, 2});
  studio.look_from({5, -9, 5}, {0, 0, 0.5});
  studio.shine({1, 0.3, 1}, 0.6);
  studio.frame.look.sky.strength = 0.3;
  studio.frame.look.lamps = {{"", to_array(origin + Vec3(-2, -2, 3)), {1, 1, 1}, 2, 0.3, {}, {}}};
  studio.frame.look.noise = 0.01;
  return studio;
}

TEST(Geometry, DepthAndNormalsAreThoseOfAKnownPlane) {
  for (const Vec3& origin : {Vec3(0), far_away}) {
    Studio studio(origin);
    studio.add_floor(matt(0.5));
    studio.look_from({0, -4, 4}, {0, 0, 0});
    studio.camera.size = {61, 37};
    studio.camera.focal_length = {90, 70};
    studio.camera.principal_point = {20, 11.25};
    const Picture picture = studio.picture();
    const double root = std::numbers::sqrt2 / 2;
    for (int y = 0; y < 37; ++y) {
      for (int x = 0; x < 61; ++x) {
        ASSERT_NEAR(picture.depth[y * 61 + x], 4 / (root * (1 + (y - 11.25) / 70)), 2e-5);
        const auto [right, down, ahead] = picture.normals[y * 61 + x];
        ASSERT_LT(glm::distance(Vec3(right, down, ahead), Vec3(0, -root, -root)), 1e-5);
      }
    }
  }
}

TEST(Geometry, OnlyWantedBuffersAreFilledAndMissesAreZero) {
  Studio studio;
  studio.add(sheet({0, -9}, {9, 9}, 0, matt(1)));
  const Renderer renderer(studio.scene);
  const Picture picture =
      FrameScene(renderer, studio.frame).picture(studio.camera, {.depth = true});
  EXPECT_TRUE(picture.color.empty() && picture.ids.empty() && picture.normals.empty());
  EXPECT_EQ(picture.depth[31], 0);
  EXPECT_FLOAT_EQ(picture.depth[32], 10);
}

TEST(Geometry, IdsGoToPlacementsThenClassedPartsAndMarkersShowNothing) {
  Studio studio;
  studio.add_floor(matt(1));
  studio.add(block({-3, -3, 0}, {-2, -2, 0.1}), true);
  studio.place(block({-1, -1, 0}, {1, 1, 1}), {-2, 2, 0}).population = 1;
  studio.place(sheet({0, 0}, {0.5, 0.25}, 0, matt(1)), {0, 0, 5}).scale = 2;
  const Picture picture = studio.picture();

  EXPECT_EQ(std::ranges::count(picture.ids, 1), 0);
  EXPECT_EQ(std::ranges::count(picture.ids, 2), 20 * 10);
  EXPECT_EQ(id_at(picture, 32, 31), 2);
  EXPECT_EQ(id_at(picture, 6, 57), 3);
  EXPECT_EQ(id_at(picture, 31, 31), 0);
}

TEST(Geometry, ThousandsOfSmallPlacementsKeepTheirOwnIds) {
  // So many that some are copied into one geometry, and the rest are instances.
  Studio studio;
  studio.add_floor(matt(1));
  studio.place(block({-0.08, -0.08, 0}, {0.08, 0.08, 0.01}), Vec3(0));
  std::vector<Placement>& placements = studio.frame.placements;
  placements.resize(32UL * 32, Placement(placements[0]));
  for (int i = 0; i < 32 * 32; ++i) {
    const int row = i / 32;
    placements[i].position = {0.2 * (i % 32) - 3.1, 3.1 - 0.2 * row, 0};
  }
  const Picture picture = studio.picture();
  for (int i = 0; i < side * side; ++i) {
    ASSERT_EQ(picture.ids[i], 1 + i / side / 2 * 32 + i % side / 2) << i;
  }
}

TEST(Geometry, LabelsAreTheSameUnderEverySetting) {
  Studio studio = still_life();
  const Picture fast = studio.picture();
  studio.bounce(16);
  const Picture bounced = studio.picture();
  EXPECT_NE(fast.color, bounced.color);
  EXPECT_TRUE(fast.ids == bounced.ids && fast.depth == bounced.depth);
  EXPECT_TRUE(fast.normals == bounced.normals);
}

TEST(Geometry, PicturesDoNotDependOnThreadsOrOnTheDistanceFromTheOrigin) {
  const auto take = [](const Vec3& origin, unsigned threads) {
    Studio studio = still_life(origin);
    studio.camera.size = {150, 70};
    studio.bounce(4);
    Picture picture;
    with_threads(threads, [&] { picture = studio.picture(); });
    return picture.color;
  };
  const auto alone = take(Vec3(0), 1);
  EXPECT_TRUE(alone == take(Vec3(0), 5));
  EXPECT_TRUE(alone == take(far_away, 1));
}

TEST(Queries, FindWhatIsHiddenAndWhatIsBeyondTheFrame) {
  Studio studio(far_away);
  studio.add(sheet({-9, -9}, {9, 9}, 5, matt(1)));
  studio.add(sheet({-5, -1}, {-4, 1}, 0, matt(1)), true);
  Placement& leaf =
      studio.place(sheet({-2, -1}, {2, 1}, 0, half_cut_away(Material::Alpha::mask)), {0, 2, 0});
  leaf.rotation = to_quaternion(yaw_rotation(90));
  const Renderer renderer(studio.scene);
  const FrameScene frame(renderer, studio.frame);
  std::vector<Vec2> points;
  for (int y = -40; y < 101; ++y) {
    for (int x = -40; x < 101; ++x) points.emplace_back(x, y);
  }
  const auto leaf_covers = frame.covers(studio.camera, 1, Worn::with, points);
  const auto part_covers = frame.covers(studio.camera, 2, Worn::with, points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 ground = (points[i] - 31.5) * Vec2(0.1, -0.1);
    ASSERT_EQ(leaf_covers[i], std::abs(ground.x) < 1 && std::abs(ground.y - 3) < 1);
    ASSERT_EQ(part_covers[i], std::abs(ground.x + 4.5) < 0.5 && std::abs(ground.y) < 1);
  }

  const Vec3 down{0, 0, -2};
  // Embree works in floats, and the last bit differs between processors.
  EXPECT_FLOAT_EQ(frame.trace(far_away + Vec3(0, 3, 10), down).value_or(Hit{}).distance, 2.5);
  EXPECT_EQ(frame.trace(far_away + Vec3(0, 3, 10), down, 3).value_or(Hit{}).id, 1);
  EXPECT_FALSE(frame.trace(far_away + Vec3(0, 1, 10), down, 3));
  EXPECT_EQ(frame.instance(2, Worn::with).mesh, &studio.scene.environment[1]);
  EXPECT_EQ(frame.instance(1, Worn::with).position, far_away + Vec3(0, 2, 0));
}

TEST(CutOuts, AreHolesToColourDepthIdsAndShadows) {
  for (const auto alpha : {Material::Alpha::mask, Material::Alpha::blend}) {
    Studio studio;
    studio.add_floor(matt(0.5));
    studio.place(sheet({-1, 0}, {1, 1}, 0, half_cut_away(alpha)), {0, 0, 2});
    studio.shine({0, 1, 1}, 1);
    const Picture picture = studio.picture();
    EXPECT_EQ(id_at(picture, 31, 25), 0);
    EXPECT_EQ(id_at(picture, 32, 25), 1);
    EXPECT_FLOAT_EQ(picture.depth[25 * side + 31], 10);
    EXPECT_EQ(byte_at(picture, 31, 25, 0), byte_at(picture, 31, 25, 1));
    EXPECT_LT(light_at(picture, 32, 25, 0), 0.02) << "the hole's red has bled";
    EXPECT_NEAR(light_at(picture, 31, 46), 0.5 * std::sqrt(0.5), 0.01);
    EXPECT_EQ(byte_at(picture, 32, 46), 0);
  }
}

TEST(CutOuts, FollowTheCutOffAndEverySourceOfAlpha) {
  const auto shown = [](Material::Alpha alpha, double factor, double cutoff) {
    Material material = matt(1);
    material.alpha = alpha;
    material.base_color[3] = factor;
    material.alpha_cutoff = cutoff;
    Mesh mesh = sheet({-2, 0}, {2, 0.1}, 0, material);
    mesh.colors = {{1, 1, 1, 0}, {1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 0}};
    Studio studio;
    studio.place(mesh, Vec3(0));
    return std::ranges::count(studio.picture().ids, 1);
  };
  EXPECT_EQ(shown(Material::Alpha::opaque, 0, 0.5), 40);
  EXPECT_EQ(shown(Material::Alpha::mask, 1, 0.25), 30);
  EXPECT_EQ(shown(Material::Alpha::mask, 0.5, 0.25), 20);
  EXPECT_EQ(shown(Material::Alpha::blend, 1, 0.25), 20);
  EXPECT_EQ(shown(Material::Alpha::blend, 0.3, 0), 0);
}

TEST(Light, WhiteThingsVanishInAFurnace) {
  for (const double metallic : {0, 1}) {
    for (const double roughness : {0.1, 0.9}) {
      Studio studio;
      const Material white = plain_material("white", Vec3(1), roughness, metallic);
      studio.add(whole(box_piece({{-2, -2, -1}, {2, 2, 0}}), white));
      studio.place(whole(box_piece({{-1, -1, 0}, {1, 1, 1}}), white), Vec3(0));
      studio.look_from({5, -9, 5}, Vec3(0));
      studio.frame.look.sky.strength = 0.5;
      studio.bounce(4);
      const auto [least, most] = std::ranges::minmax(studio.picture().color);
      EXPECT_NEAR(to_light(least), 0.5, 0.015) << metallic << " " << roughness;
      EXPECT_NEAR(to_light(most), 0.5, 0.015) << metallic << " " << roughness;
    }
  }
}

TEST(Light, TheSunFollowsTheCosineAndExposureIsInStops) {
  Studio studio;
  studio.add_floor(matt(0.8));
  studio.shine({std::sqrt(3.0), 0, 1}, 1);
  EXPECT_NEAR(light_at(studio.picture(), 32, 32), 0.4, 0.008);
  studio.frame.look.exposure = -2;
  EXPECT_NEAR(light_at(studio.picture(), 32, 32), 0.1, 0.003);
}

TEST(Light, LampsFallWithTheSquareOfTheDistanceHoweverManyThereAre) {
  for (const int count : {1, 9}) {
    Studio studio;
    studio.add_floor(matt(0.8));
    studio.frame.look.lamps.assign(count,
                                   {"", {0.05, -0.05, 2}, {1, 1, 1}, 3.0 / count, 0, {}, {}});
    const Picture picture = studio.picture();
    for (const int step : {0, 10, 20, 30}) {
      const double expected = 0.8 * 3 * 2 / std::pow(4 + square(0.1 * step), 1.5);
      EXPECT_NEAR(light_at(picture, 32 + step, 32), expected, 0.025 * expected);
    }
  }
}

TEST(Light, ASpotEndsAtItsCone) {
  Studio studio;
  studio.add_floor(matt(0.8));
  studio.frame.look.lamps = {{"", {0, 0, 2}, {1, 1, 1}, 3, 0, {0, 0, -1}, 90}};
  const Picture picture = studio.picture();
  EXPECT_NEAR(light_at(picture, 32, 32), 0.6, 0.015);
  EXPECT_GT(byte_at(picture, 51, 32), 0);
  EXPECT_EQ(byte_at(picture, 52, 32), 0);
}

TEST(Light, ShadowsEndWhereGeometrySaysAndCanBeTurnedOff) {
  Studio studio;
  studio.add_floor(matt(0.5));
  studio.place(block({-0.5, -9, 0}, {0, 9, 1}), Vec3(0));
  studio.shine({-2, 0, 1}, 1);
  Picture picture = studio.picture();
  EXPECT_EQ(byte_at(picture, 32, 9) + byte_at(picture, 51, 9), 0);
  EXPECT_NEAR(light_at(picture, 52, 9), 0.5 / std::sqrt(5), 0.006);
  studio.imaging->render.shadows = false;
  EXPECT_NEAR(light_at(studio.picture(), 40, 9), 0.5 / std::sqrt(5), 0.006);
}

TEST(Light, AWideLampLeavesTheShareOfItsDiscThatShows) {
  Studio studio;
  studio.add_floor(matt(0.5));
  studio.add(sheet({-9, -9}, {0, 9}, 15, matt(0)));
  studio.frame.look.lamps = {{"", {0, 0, 30}, {1, 1, 1}, 900, 2, {}, {}}};
  studio.imaging->render.samples = 16;
  const Picture picture = studio.picture();
  for (const int x : {4, 22, 32, 42, 60}) {
    const double t = std::clamp((x - 31.5) * 0.1 / 2, -1.0, 1.0);
    const double share = 0.5 + (t * std::sqrt(1 - t * t) + std::asin(t)) / std::numbers::pi;
    EXPECT_NEAR(light_at(picture, x, 30), 0.5 * share, 0.025) << x;
  }
}

TEST(Light, NoSurfaceShadesItselfEvenFarFromTheMiddleOfAHugeScene) {
  for (const Vec3& spot : {Vec3(0), Vec3(9000, -7000, 300)}) {
    for (const bool is_placed : {false, true}) {
      Studio studio(far_away);
      Mesh slope = sheet({-800, -900}, {700, 600}, 0, matt(0.5));
      transform(slope, euler_rotation({17, 9, 0}), is_placed ? Vec3(0) : spot);
      const Mat3 turn = yaw_rotation(is_placed ? 33 : 0);
      if (is_placed) studio.place(slope, spot).rotation = to_quaternion(turn);
      if (!is_placed) studio.add(slope);
      studio.look_from(spot + Vec3(3, -9, 30), spot);
      studio.shine(turn * euler_rotation({17, 9, 0}) * Vec3(1, 0, 0.05), 10);
      EXPECT_GT(std::ranges::min(studio.picture().color), 100) << spot.x << " " << is_placed;
    }
  }
}

TEST(Light, AShutRoomIsDarkUnlessTheSceneNamesNoLights) {
  Studio studio;
  studio.add(block({-4, -4, 0}, {4, 4, 3}));
  studio.look_from({-3, -3, 1.5}, {4, 4, 1});
  studio.shine({1, 1, 2}, 0.8);
  studio.frame.look.sky.strength = 0.5;
  EXPECT_GT(std::ranges::min(studio.picture().color), 50);
  studio.bounce(4);
  EXPECT_EQ(std::ranges::max(studio.picture().color), 0);
  studio.imaging->look.is_default = true;
  EXPECT_GT(light_at(studio.picture(), 32, 60), 0.1);
}

TEST(Light, AFloorThatFewRaysLightHasNoBlackSpecks) {
  Material panel = matt(0);
  panel.emissive = {2, 2, 2};
  Studio studio;
  studio.add_floor(matt(0.5));
  studio.add(sheet({-6, -6}, {6, 6}, 15, panel));
  studio.bounce(4);
  // The panel fills about a sixth of the floor's sky, so the floor shows about 0.16.
  const auto [least, most] = std::ranges::minmax(studio.picture().color);
  EXPECT_GT(to_light(least), 0.08);
  EXPECT_LT(to_light(most), 0.26);
}

TEST(Light, BouncesAddUpAsAGeometricSeries) {
  // Walls that glow by e and return a share a of all light shine by e / (1 - a).
  Material walls = matt(0.5);
  walls.emissive = {0.2, 0.2, 0.2};
  Studio studio;
  studio.add(whole(box_piece({{-4, -4, 0}, {4, 4, 12}}), walls));
  studio.bounce(16);
  const auto [least, most] = std::ranges::minmax(studio.picture().color);
  EXPECT_NEAR(to_light(least), 0.4, 0.02);
  EXPECT_NEAR(to_light(most), 0.4, 0.02);
}

TEST(Textures, KeepTheirSrgbBytesAndStandUpright) {
  const auto texel = [](int x, int y) {
    return Texel{static_cast<std::uint8_t>(x * 3), static_cast<std::uint8_t>(y * 3 + 40),
                 static_cast<std::uint8_t>((x * y) % 231), 255};
  };
  Studio studio;
  studio.add(sheet({-3.2, -3.2}, {3.2, 3.2}, 0, glowing(painted(side, side, texel))));
  const Picture picture = studio.picture();
  for (int i = 0; i < 3 * side * side; ++i) {
    ASSERT_EQ(picture.color[i], texel(i / 3 % side, i / 3 / side)[i % 3]) << i;
  }
}

TEST(Textures, RunStraightFromOneTexelToTheNextWhenMagnified) {
  const Texture corners = painted(2, 2, [](int x, int y) {
    return Texel{static_cast<std::uint8_t>(224 * x), static_cast<std::uint8_t>(192 * y), 77, 255};
  });
  Studio studio;
  studio.add(sheet({-3.2, -3.2}, {3.2, 3.2}, 0, glowing(corners)));
  const Picture picture = studio.picture();
  for (int y = 16; y < 48; ++y) {
    for (int x = 16; x < 48; ++x) {
      ASSERT_NEAR(byte_at(picture, x, y, 0), 7 * (x - 15.5), 0.5);
      ASSERT_EQ(byte_at(picture, x, y, 1), 6 * (y - 15.5));
      ASSERT_EQ(byte_at(picture, x, y, 2), 77);
    }
  }
}

TEST(Textures, FinePatternsAverageAsLight) {
  const Texture checks = painted(256, 256, [](int x, int y) {
    return (x + y) % 2 == 0 ? Texel{255, 255, 255, 255} : Texel{0, 0, 0, 255};
  });
  Studio studio;
  studio.add(sheet({-500, -500}, {500, 500}, 0, glowing(checks), 300));
  studio.look_from({0, -20, 10}, Vec3(0));
  const auto [least, most] = std::ranges::minmax(studio.picture().color);
  EXPECT_NEAR(least, 188, 1);
  EXPECT_NEAR(most, 188, 1);
}

TEST(Textures, WrapAsTheirModeSays) {
  const auto second_copy = [](int mode) {
    Texture ramp = painted(32, 1, [](int x, int /*y*/) {
      return Texel{0, static_cast<std::uint8_t>(7 * x), 0, 255};
    });
    ramp.wrap_u = mode;
    Studio studio;
    studio.add(sheet({-3.2, -3.2}, {3.2, 3.2}, 0, glowing(ramp), 2));
    return byte_at(studio.picture(), 32 + 5, 9);
  };
  EXPECT_EQ(second_copy(stage::repeat), 7 * 5);
  EXPECT_EQ(second_copy(stage::mirrored_repeat), 7 * 26);
  EXPECT_EQ(second_copy(stage::clamp_to_edge), 7 * 31);
}

TEST(Textures, ANormalMapsGreenLeansUpTheImageAndItsRedToTheRight) {
  const auto lit = [](const Texel& normal, const Vec3& toward_sun) {
    Material material = matt(0.5);
    material.normal_texture = painted(2, 2, [&](int, int) { return normal; });
    Studio studio;
    studio.add_floor(material);
    studio.shine(toward_sun, 1);
    return light_at(studio.picture(), 32, 32);
  };
  EXPECT_NEAR(lit({128, 218, 218, 255}, {0, 1, 1}), 0.5, 0.02);
  EXPECT_NEAR(lit({218, 128, 218, 255}, {1, 0, 1}), 0.5, 0.02);
  EXPECT_NEAR(lit({218, 128, 218, 255}, {-1, 0, 1}), 0, 0.01);
}

TEST(Textures, BlueMakesMetalAndGreenRoughness) {
  Material material = plain_material("mirror", Vec3(1), 1, 1);
  material.metallic_roughness_texture = painted(1, 1, [](int, int) { return Texel{0, 0, 255, 0}; });
  Studio studio;
  studio.add_floor(material);
  studio.frame.look.sky = {{0, 0.5, 0}, {1, 0, 0}, {1, 0, 0}, 1};
  const Picture picture = studio.picture();
  EXPECT_NEAR(light_at(picture, 32, 32, 1), 0.5, 0.01);
  EXPECT_NEAR(light_at(picture, 32, 32, 0), 0, 0.01);
}

TEST(Textures, OneThatIsBrokenLeavesThePlainColour) {
  Material material = matt(0.5);
  material.alpha = Material::Alpha::mask;
  material.base_color_texture.image = std::make_shared<EncodedImage>(EncodedImage{"", "no image"});
  Studio studio;
  studio.add_floor(material);
  studio.shine({0, 0, 1}, 1);
  EXPECT_NEAR(light_at(studio.picture(), 32, 32), 0.5, 0.01);
}

TEST(Textures, TheCacheKeepsItsBudgetAndBringsBackWhatItDropped) {
  const auto texture = [](std::uint8_t red) {
    return painted(128, 128, [=](int, int) { return Texel{red, 0, 0, 255}; });
  };
  TextureCache cache(100'000);
  const std::array textures{texture(1), texture(2), texture(3)};
  for (const int index : {0, 1, 2, 0, 1}) {
    EXPECT_EQ(cache.find(textures[index], TextureUse::color, 0).level->bytes[0], index + 1);
    EXPECT_LE(cache.bytes_held(), 100'000);
  }
  // Images that come and go may well share an address.
  for (const std::uint8_t red : {7, 8, 9}) {
    EXPECT_EQ(cache.find(texture(red), TextureUse::color, 0).level->bytes[0], red);
  }
}

TEST(Looks, TintsAndVertexColoursMultiplyTheBaseColour) {
  Studio studio;
  Mesh floor = sheet({-9, -9}, {9, 9}, 0, matt(0.8));
  floor.colors.assign(4, {1, 0.5, 1, 1});
  studio.add(floor);
  studio.imaging->look.tints.emplace_back().materials.push_back({"ma*", {}});
  studio.frame.look.tints = {{{0.25, 1, 9}}};
  studio.shine({0, 0, 1}, 0.5);
  const Picture picture = studio.picture();
  EXPECT_NEAR(light_at(picture, 32, 32, 0), 0.1, 0.006);
  EXPECT_NEAR(light_at(picture, 32, 32, 1), 0.2, 0.006);
  EXPECT_NEAR(light_at(picture, 32, 32, 2), 0.5, 0.006);
}

TEST(Looks, NoiseHasTheStatedDeviationAndDiffersBetweenFrames) {
  Studio studio;
  studio.frame.look.sky.strength = to_light(128);
  studio.frame.look.noise = 0.04;
  const Picture picture = studio.picture();
  double mean = 0, variance = 0;
  for (const int byte : picture.color) {
    mean += (byte - 128.0) / (3 * side * side);
    variance += square(byte - 128.0) / (3 * side * side);
  }
  EXPECT_NEAR(mean, 0, 0.3);
  EXPECT_NEAR(std::sqrt(variance), 0.04 * 255, 0.3);
  studio.frame.frame = 1;
  EXPECT_TRUE(picture.color != studio.picture().color);
}

TEST(Looks, HighlightsRollOffWithoutClipping) {
  Studio studio;
  int previous = 0;
  for (const double strength : {0.8, 1.0, 1.3, 2.0, 50.0}) {
    studio.frame.look.sky.strength = strength;
    const int byte = byte_at(studio.picture(), 0, 0);
    EXPECT_GT(byte, previous);
    previous = byte;
  }
  EXPECT_EQ(previous, 255);
}

TEST(Samples, AnEdgeShowsTheShareOfThePixelThatIsCoveredAlsoBetweenTiles) {
  Material lit = matt(0);
  lit.emissive = {0.8, 0.8, 0.8};
  for (const std::uint32_t samples : {4, 16}) {
    Studio studio;
    studio.camera.size = {2 * side, side};
    studio.imaging->render.samples = samples;
    studio.add(sheet({3.225, -1.075}, {5, 1}, 0, lit));
    const Picture picture = studio.picture();
    EXPECT_NEAR(light_at(picture, 64, 32), 0.8 * 0.75, 0.01);
    EXPECT_NEAR(light_at(picture, 70, 42), 0.8 * 0.75, 0.01);
    EXPECT_EQ(byte_at(picture, 63, 32), 0);
  }
}

}  // namespace
}  // namespace populace::render
