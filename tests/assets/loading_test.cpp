#include <gtest/gtest.h>
#include <spng.h>

#include "assets/child_process.hpp"
#include "assets/height_map.hpp"
#include "assets/mesh_file.hpp"
#include "core/hash.hpp"
#include "support/files.hpp"

namespace populace {
namespace {

using namespace std::string_literals;
using testing::input_error;

template <typename Sample>
std::string png(std::uint32_t width, std::uint32_t height, std::uint8_t type,
                const std::vector<Sample>& samples) {
  spng_ctx* encoder = spng_ctx_new(SPNG_CTX_ENCODER);
  spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
  spng_ihdr header{width, height, 8 * sizeof(Sample), type, 0, 0, 0};
  spng_set_ihdr(encoder, &header);
  int error = spng_encode_image(encoder, samples.data(), samples.size() * sizeof(Sample),
                                SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
  std::size_t size = 0;
  const std::unique_ptr<void, void (*)(void*)> bytes(spng_get_png_buffer(encoder, &size, &error),
                                                     free);
  spng_ctx_free(encoder);
  return {static_cast<const char*>(bytes.get()), size};
}

std::string grey_png() { return png<std::uint8_t>(2, 2, SPNG_COLOR_TYPE_GRAYSCALE, {1, 2, 3, 4}); }

class Loading : public ::testing::Test {
 protected:
  Mesh heights(const std::string& bytes) {
    return load_height_map(folder.write("map.png", bytes), {2, 3}, 0.5, inputs);
  }
  Mesh mesh(const std::string& name, const std::string& bytes) {
    return load_mesh(folder.write(name, bytes), inputs).mesh;
  }

  /// A unit square facing +Z, as a strip and as a fan. Its positions serve as its colours too, and
  /// their first two components as texture coordinates.
  Mesh gltf_square(const std::string& node, const std::string& material) {
    const std::array<float, 12> points = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
    folder.write("a.bin",
                 std::string(reinterpret_cast<const char*>(points.data()), 48) + "\0\1\3\2"s);
    folder.write("a b.png", grey_png());
    const std::string primitive =
        R"({"material": 0, "attributes": {"POSITION": 0, "COLOR_0": 0, "TEXCOORD_1": 1},)";
    return mesh("a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
      "buffers": [{"uri": "a.bin", "byteLength": 52}],
      "bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 12},
                      {"buffer": 0, "byteOffset": 48, "byteLength": 4}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
                    {"bufferView": 0, "componentType": 5126, "type": "VEC2", "count": 4},
                    {"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 4}],
      "images": [{"uri": "a%20b.png"}], "samplers": [{"wrapS": 33071}],
      "textures": [{"source": 0, "sampler": 0}],
      "meshes": [{"primitives": [)" +
                              primitive + R"("mode": 5}, )" + primitive +
                              R"("mode": 6, "indices": 2}]}],
      "nodes": [)" + node + R"(], "materials": [)" +
                              material + "]}");
  }

  testing::TemporaryFolder folder;
  Inputs inputs;
};

TEST_F(Loading, HeightMapKeepsStoredValuesWithItsLastRowAtTheOrigin) {
  const Mesh sheet =
      heights(png<std::uint16_t>(3, 2, SPNG_COLOR_TYPE_GRAYSCALE, {1, 2, 65535, 300, 4, 6}));
  const std::vector<Vec3> positions = {{0, 0, 150}, {2, 0, 2}, {4, 0, 3},
                                       {0, 3, 0.5}, {2, 3, 1}, {4, 3, 32767.5}};
  const decltype(sheet.triangles) triangles = {{0, 1, 4}, {0, 4, 3}, {1, 2, 5}, {1, 5, 4}};
  EXPECT_TRUE(sheet.positions == positions);
  EXPECT_EQ(sheet.triangles, triangles);
}

TEST_F(Loading, HeightMapInGreyRgbHasTheNormalsOfItsSlope) {
  const Mesh ramp = heights(
      png<std::uint8_t>(2, 2, SPNG_COLOR_TYPE_TRUECOLOR, {0, 0, 0, 3, 3, 3, 0, 0, 0, 3, 3, 3}));
  EXPECT_EQ(ramp.bounds().max.z, 1.5);
  EXPECT_EQ(ramp.normals, decltype(ramp.normals)(4, {-0.6F, 0, 0.8F}));
}

TEST_F(Loading, HeightMapFaultsAreNamed) {
  const auto error = [&](const std::string& bytes) { return input_error([&] { heights(bytes); }); };
  EXPECT_CONTAINS(error(png<std::uint8_t>(2, 2, SPNG_COLOR_TYPE_TRUECOLOR,
                                          {0, 0, 0, 3, 3, 4, 0, 0, 0, 0, 0, 0})),
                  "column 2, row 1 has colour");
  EXPECT_CONTAINS(error(png<std::uint8_t>(1, 2, SPNG_COLOR_TYPE_GRAYSCALE, {0, 0})),
                  "at least 2 x 2");
  EXPECT_CONTAINS(error("GIF89a"), "not a PNG");
  const std::string whole = grey_png();
  constexpr std::size_t end_chunk = 12;
  for (std::size_t size = 4; size < whole.size() - end_chunk; ++size) {
    EXPECT_CONTAINS(error(whole.substr(0, size)), "cut short") << size;
  }
  // A header alone, for 65,536 x 65,536 pixels.
  EXPECT_CONTAINS(
      error("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\1\0\0\0\1\0\0\x08\0\0\0\0\x49\xEF\x6F\x3F"s),
      "above the limit");
}

TEST_F(Loading, GltfStripsFansAndMirrorsKeepTheirFronts) {
  for (const double z : {1, -1}) {
    const Mesh square =
        gltf_square(R"({"mesh": 0, "scale": [-1, 1, )" + std::to_string(z) + "]}", "{}");
    ASSERT_EQ(square.triangles.size(), 4U);
    const auto& at = square.positions;
    for (const auto& [a, b, c] : square.triangles)
      EXPECT_EQ(glm::cross(at[b] - at[a], at[c] - at[a]).z, z);
  }
}

TEST_F(Loading, GltfMaterialKeepsItsImageAndBakesItsTransform) {
  const Mesh square =
      gltf_square(R"({"mesh": 0})", R"({"alphaMode": "MASK", "normalTexture": {"index": 0},
    "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 2, 1], "baseColorTexture": {"index": 0,
      "extensions": {"KHR_texture_transform": {"texCoord": 1, "offset": [0, 1], "scale": [0.5, 0.25],
                                               "rotation": 1.5707963267948966}}}}})");
  ASSERT_EQ(square.materials.size(), 1U);
  const Material& material = square.materials[0];
  EXPECT_EQ(material.base_color, (std::array<double, 4>{0.5, 0, 1, 1}));
  EXPECT_EQ(material.alpha, Material::Alpha::mask);
  ASSERT_TRUE(material.base_color_texture.image);
  EXPECT_EQ(material.base_color_texture.image->bytes, grey_png());
  EXPECT_EQ(material.base_color_texture.wrap_u, 33071);
  EXPECT_CONTAINS(inputs.warnings.at(0), "normal texture of material 'material0' is left out");
  EXPECT_EQ(inputs.hashes.size(), 3U);

  // The corner (1, 1) is scaled to (0.5, 0.25), turned to (0.25, -0.5), and moved.
  EXPECT_EQ(square.colors.at(3), (std::array<float, 4>{1, 1, 0, 1}));
  EXPECT_EQ(square.texture_coordinates.at(3), (std::array{0.25F, 0.5F}));
}

TEST_F(Loading, ObjFindsSharesAndConvertsTexturesSavedOnWindows) {
  std::filesystem::create_directory(folder.path() / "Maps");
  const auto wood = folder.write("Maps/Old Wood.PNG", grey_png());
  folder.write("dot.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0RGB"s);
  folder.write("my set.mtl",
               "\xEF\xBB\xBFnewmtl a\r\nmap_Kd maps\\old wood.png\r\n"
               "newmtl b\r\nmap_Kd Maps/Old Wood.PNG\r\nnewmtl c\r\nmap_Kd C:\\art\\dot.tga\r\n"
               "newmtl d\r\nKd 1 0.5 0\r\nd 0.5\r\nmap_Kd gone.png\r\n");
  std::string text =
      "mtllib My Set.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 9 9 9\nvt 0.5 0.25\nvn 0 0 2\n";
  for (const char name : "abcd"s) text += "usemtl "s + name + "\nf 1/1/1 2/1/1 3/1/1\n";
  const Mesh loaded = mesh("a.obj", text);

  const auto image = [&](std::size_t i) { return loaded.materials.at(i).base_color_texture.image; };
  ASSERT_TRUE(image(0) && image(2));
  EXPECT_EQ(image(0), image(1));
  EXPECT_TRUE(image(2)->bytes.starts_with("\x89PNG"));
  EXPECT_EQ(loaded.materials.at(3).base_color, (std::array<double, 4>{1, 0.5, 0, 0.5}));
  ASSERT_EQ(inputs.warnings.size(), 1U);
  EXPECT_CONTAINS(inputs.warnings[0], "'gone.png'");
  EXPECT_EQ(inputs.hashes.size(), 4U);
  EXPECT_EQ(inputs.hashes[wood], sha256(grey_png()));
  EXPECT_EQ(loaded.positions.size(), 12U);
  EXPECT_EQ(loaded.texture_coordinates.at(0), (std::array{0.5F, 0.75F}));
  EXPECT_EQ(loaded.normals.at(0), (std::array{0.0F, 0.0F, 1.0F}));
}

TEST_F(Loading, ObjMaterialWithoutItsTextureIsNeitherBlackNorUnseen) {
  folder.write("a.mtl", "newmtl a\nKd 0 0 0\nTr 1\nmap_Kd gone.png\n");
  const Mesh loaded = mesh("a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  EXPECT_EQ(loaded.materials.at(0).base_color, (std::array<double, 4>{0.8, 0.8, 0.8, 1}));
}

TEST_F(Loading, ObjBakesTheScaleAndOffsetOfItsTexture) {
  folder.write("a.png", grey_png());
  folder.write("a.mtl", "newmtl a\nmap_Kd -s 4 2 1 -o 0.25 0.125 0 a.png\nnorm a.png\n");
  const Mesh loaded = mesh(
      "a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.25\nf 1/1 2/1 3/1\n");
  // (2.25, 0.625) from the bottom left.
  EXPECT_EQ(loaded.texture_coordinates.at(0), (std::array{2.25F, 0.375F}));
  EXPECT_FALSE(loaded.materials.at(0).normal_texture.image);
  EXPECT_CONTAINS(inputs.warnings.at(0), "-s or -o differs");
}

TEST_F(Loading, PlyGivesLinearColoursAndTextureCoordinatesByCorner) {
  const Mesh loaded = mesh(
      "a.ply",
      "ply\nformat ascii 1.0\nelement vertex 3\n"
      "property float x\nproperty float y\nproperty float z\n"
      "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\n"
      "property list uchar int vertex_indices\nproperty list uchar float texcoord\nend_header\n"
      "0 0 0 0 0 0\n1 0 0 0 0 0\n0 1 0 255 128 0\n3 2 0 1 6 0.5 0.25 0 0 0 0\n");
  EXPECT_EQ(loaded.positions.at(0).y, 1);
  EXPECT_NEAR(loaded.colors.at(0)[1], 0.21586, 1e-5);
  EXPECT_EQ(loaded.texture_coordinates.at(0), (std::array{0.5F, 0.75F}));
}

TEST_F(Loading, ImportedMeshRecordsItsTextureAndDropsUnusedVertices) {
  const auto skin = folder.write("skin.png", grey_png());
  const Mesh loaded = mesh(
      "a.ply",
      "ply\nformat ascii 1.0\ncomment TextureFile skin.png\nelement vertex 4\n"
      "property float x\nproperty float y\nproperty float z\nproperty float s\nproperty float t\n"
      "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
      "0 0 0 0 0\n9 9 9 0 0\n1 0 0 1 0\n0 1 0 0 1\n3 0 2 3\n");
  EXPECT_EQ(loaded.positions.size(), 3U);
  EXPECT_EQ(loaded.texture_coordinates.at(1), (std::array{1.0F, 1.0F}));
  EXPECT_EQ(inputs.hashes[skin], sha256(grey_png()));
}

TEST(ChildProcess, ReportsEachWayOfEnding) {
  using End = ChildResult::End;
  const auto run = [](const std::string& script, int milliseconds = 60'000) {
    return run_child({"/bin/sh",
                      {"-c", script},
                      "WORD=back",
                      "there and ",
                      std::chrono::milliseconds(milliseconds),
                      1000});
  };
  const ChildResult echoed = run("cat; echo $WORD; exit 3");
  EXPECT_EQ(echoed.output, "there and back\n");
  EXPECT_EQ(echoed.status, 3);
  EXPECT_EQ(run("kill -KILL $$").end, End::crashed);
  EXPECT_EQ(run("exec sleep 1000", 20).end, End::above_limit);
  EXPECT_EQ(run("exec yes").end, End::above_limit);
  EXPECT_THROW(run_child({"/no/such/program", {}, "A=1", "", {}, 0}), RunError);
}

}  // namespace
}  // namespace populace
