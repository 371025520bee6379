// Against the bodies that MPFB built.
#include <algorithm>
#include <functional>

#include <gtest/gtest.h>

#include "bodies/makehuman_figures.hpp"
#include "bodies/makehuman_fitting.hpp"
#include "bodies/makehuman_shape.hpp"
#include "bodies/motion.hpp"
#include "bodies/reference_bodies.hpp"

namespace populace::bodies {
namespace {

namespace fs = std::filesystem;
using makehuman::Kind;

constexpr double tolerance = 1e-4;
// The reference keeps one in so many.
constexpr std::size_t base_step = 97, fitted_step = 29, weighted_step = 290;

Vec3 point_of(const Field& field) {
  const std::vector<double> numbers = field.numbers(3);
  return {numbers[0], numbers[1], numbers[2]};
}

void for_each_reference(const std::function<void(const Field&, const Person&)>& check) {
  static const std::vector<Document> documents = read_reference_bodies();
  EXPECT_EQ(documents.size(), 19U);
  for (const Document& document : documents) {
    const Field record(document);
    SCOPED_TRACE(record.get("id").text());
    check(record, person_of(record));
  }
}

double worst_distance(const Field& expected, const std::function<Vec3(std::size_t)>& point_at) {
  double worst = 0;
  std::size_t index = 0;
  for (const Field& item : expected.items()) {
    worst = std::max(worst, glm::distance(point_of(item), point_at(index++)));
  }
  return worst;
}

/// A vertex of the part `name` for each point, of which those on no face have none.
std::vector<std::uint32_t> vertices_of_points(const Mesh& mesh, const std::string& name,
                                              const makehuman::Asset& asset) {
  const Part& part = *std::ranges::find(mesh.parts, name, [](auto& one) { return one.names[0]; });
  EXPECT_EQ(part.triangle_count, asset.surface.triangles.size());
  std::vector<std::uint32_t> vertices(asset.bindings.size(), UINT32_MAX);
  for (std::uint32_t triangle = 0; triangle < part.triangle_count; ++triangle) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      vertices[asset.surface.points[asset.surface.triangles[triangle][corner]]] =
          mesh.triangles[part.first_triangle + triangle][corner];
    }
  }
  return vertices;
}

const Shelf& shelf() {
  static const Shelf shelf(real_library());
  return shelf;
}

const makehuman::Asset& asset_of(const Field& record, const std::string& key) {
  const Kind kind = key == "eyes" ? Kind::eyes : (key == "hair" ? Kind::hair : Kind::clothes);
  return *shelf().asset(*shelf().entry(kind, asset_name(record, key)));
}

TEST(MakeHumanReference, TheMacroTargetsAndTheirWeights) {
  SKIP_WITHOUT_DATA();
  for_each_reference([](const Field& record, const Person& person) {
    const std::vector<Detail> stack = macro_stack(person.phenotype);
    const std::vector<Field> expected = record.get("macro_stack").items();
    ASSERT_EQ(stack.size(), expected.size());
    for (std::size_t i = 0; i < stack.size(); ++i) {
      EXPECT_EQ(stack[i].target, fs::path(expected[i].items()[0].text()).filename());
      EXPECT_NEAR(stack[i].value, expected[i].items()[1].number(), 1e-7);
    }
  });
}

TEST(MakeHumanReference, VerticesAndBones) {
  SKIP_WITHOUT_DATA();
  for_each_reference([](const Field& record, const Person& person) {
    const RestBody body = real_bodies().make(person);
    EXPECT_LT(worst_distance(record.get("vertices"),
                             [&](std::size_t i) { return body.base.at(i * base_step); }),
              tolerance);
    EXPECT_NEAR(body.stature, record.get("height").number(), tolerance);
    Bounds bounds;
    for (const Vec3& point : std::span(body.base).first(skin_vertex_count)) bounds.add(point);
    EXPECT_LT(glm::distance(bounds.min, point_of(record.get("bbox_min"))), tolerance);
    EXPECT_LT(glm::distance(bounds.max, point_of(record.get("bbox_max"))), tolerance);

    EXPECT_EQ(body.bones.size(), record.get("bones").members().size());
    for (const Bone& bone : body.bones) {
      const Field expected = record.get("bones").get(bone.name);
      EXPECT_LT(glm::distance(bone.head, point_of(expected.get("head"))), tolerance) << bone.name;
      EXPECT_LT(glm::distance(bone.tail, point_of(expected.get("tail"))), tolerance) << bone.name;
      EXPECT_LT(worst_distance(expected.get("axes"), [&](std::size_t i) { return bone.axes[i]; }),
                2e-4)
          << bone.name;
    }
  });
}

TEST(MakeHumanReference, FittedAssets) {
  SKIP_WITHOUT_DATA();
  for_each_reference([](const Field& record, const Person& person) {
    for (const Field& expected : record.get("fitted").members()) {
      SCOPED_TRACE(expected.key());
      // Alone, since trousers would hide a part of socks.
      Person wearer = person;
      std::erase_if(wearer.clothes, [&](const ClothesPick& one) {
        return one.pick->name != asset_name(record, expected.key());
      });
      const RestBody body = real_bodies().make(wearer);
      const makehuman::Asset& asset = asset_of(record, expected.key());
      const std::vector<std::uint32_t> vertices =
          vertices_of_points(body.mesh, asset_name(record, expected.key()), asset);
      EXPECT_EQ(vertices.size(), expected.get("vertex_count").number());
      const auto place = [&](std::size_t i) {
        return body.mesh.positions.at(vertices.at(i * fitted_step));
      };
      EXPECT_LT(worst_distance(expected.get("vertices"), place), tolerance);

      std::size_t point = 0;
      for (const Field& weights : expected.get("weights").items()) {
        double total = 0;
        for (const Field& weight : weights.members()) total += weight.number();
        const auto& [bones, shares] = body.weights.at(vertices.at(point));
        EXPECT_EQ(shares.size() - std::ranges::count(shares, 0.0F), weights.members().size());
        for (std::size_t i = 0; i < shares.size() && shares[i] > 0; ++i) {
          // Shares are whole numbers of 2^-16, and the first takes what the others leave.
          EXPECT_NEAR(shares[i], weights.get(body.bones[bones[i]].name).number() / total, 1e-4);
        }
        point += weighted_step;
      }
    }
  });
}

TEST(MakeHumanReference, ThePosedCase) {
  SKIP_WITHOUT_DATA();
  const MakeHumanFigures figures(real_bodies(), "game_engine");
  const Motion motion = read_rig_pose(
      real_library()->find(Kind::rig_poses, "game_engine_fk/t-pose")->path, real_bodies());
  for_each_reference([&](const Field& record, const Person& person) {
    const RestBody body = real_bodies().make(person);
    Figure figure = figures.at_rest(person);
    put_in_pose(figure, motion.pose(Puppet(figure, figures.rigging(), 0), "game_engine", {}));

    const auto skinned = [&](std::size_t i) {
      Vec3 sum(0);
      for (const auto [bone, weight] : (*body.base_weights)[i * base_step]) {
        const Joint& rest = figure.rest_joints[bone];
        const Vec3 local = (body.base[i * base_step] - rest.position) * rest.rotation;
        sum += in_frame(figure.joints[bone], local) * double{weight};
      }
      return sum;
    };
    EXPECT_LT(worst_distance(record.get("t_pose").get("vertices"), skinned), tolerance);

    const std::vector<std::uint32_t> vertices =
        vertices_of_points(figure.mesh, asset_name(record, "garment"), asset_of(record, "garment"));
    const auto place = [&](std::size_t i) {
      return figure.mesh.positions.at(vertices.at(i * fitted_step));
    };
    EXPECT_LT(worst_distance(record.get("t_pose").get("garment_vertices"), place), tolerance);
  });
}

}  // namespace
}  // namespace populace::bodies
