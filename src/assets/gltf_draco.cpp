#include "assets/gltf_draco.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/core.h>

#include "assets/gltf_json.hpp"
#include "core/text.hpp"

namespace populace::gltf {
namespace {

/// -1 for a type that glTF lacks.
int component_type(draco::DataType type) {
  // Both count through the signed and unsigned integers of 8, 16 and 32 bits.
  if (type >= draco::DT_INT8 && type <= draco::DT_UINT32) {
    return TINYGLTF_COMPONENT_TYPE_BYTE + (type - draco::DT_INT8);
  }
  return type == draco::DT_FLOAT32 ? TINYGLTF_COMPONENT_TYPE_FLOAT : -1;
}

Accessor packed(std::string bytes, std::size_t count, std::size_t width, int type) {
  Accessor accessor;
  accessor.count = count;
  accessor.width = width;
  accessor.component_type = type;
  accessor.stride = width * tinygltf::GetComponentSizeInBytes(type);
  accessor.storage = std::make_shared<const std::string>(std::move(bytes));
  accessor.data = accessor.storage->data();
  return accessor;
}

Accessor copy_indices(const draco::Mesh& mesh) {
  std::string bytes;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh.face(face)) {
      const std::uint32_t index = point.value();
      bytes.append(reinterpret_cast<const char*>(&index), sizeof index);
    }
  }
  return packed(std::move(bytes), std::size_t{3} * mesh.num_faces(), 1,
                TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
}

std::optional<Accessor> copy_attribute(const draco::Mesh& mesh, int id) {
  const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
  if (attribute == nullptr || component_type(attribute->data_type()) < 0) return std::nullopt;
  const std::size_t width = attribute->num_components();
  const std::size_t size = width * draco::DataTypeLength(attribute->data_type());
  std::string bytes;
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const draco::AttributeValueIndex value = attribute->mapped_index(point);
    if (value.value() >= attribute->size()) return std::nullopt;
    bytes.append(reinterpret_cast<const char*>(attribute->GetAddress(value)), size);
  }
  return packed(std::move(bytes), mesh.num_points(), width, component_type(attribute->data_type()));
}

/// Draco allocates for the counts that its data claims, so these are first held against the
/// accessors', which are within the limits.
void check_counts(const MeshSource& source, draco::DecoderBuffer buffer, std::size_t most_faces,
                  std::size_t most_points) {
  const auto require = [&](bool holds) {
    if (!holds) source.fail("the Draco data is damaged: its header cannot be read");
  };
  draco::DracoHeader header{};
  require(draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok());
  if (header.version_major != 2 || header.version_minor != 2) {
    source.fail(fmt::format("the Draco data has version {}.{}, and glTF's is 2.2; export it again",
                            header.version_major, header.version_minor));
  }
  if (draco::GeometryMetadata metadata; (header.flags & METADATA_FLAG_MASK) != 0) {
    require(draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata));
  }
  std::uint32_t faces = 0;
  std::uint32_t points = 0;
  const auto read = [&](std::uint32_t& count) { return draco::DecodeVarint(&count, &buffer); };
  if (std::uint8_t traversal = 0; header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
    require(buffer.Decode(&traversal) && read(points) && read(faces));
  } else {
    require(read(faces) && read(points));
  }
  if (faces <= most_faces && points <= most_points) return;
  source.fail(
      fmt::format("the Draco data is damaged: its {} triangles and {} vertices are more than its "
                  "accessors state",
                  with_commas(faces), with_commas(points)));
}

}  // namespace

std::map<std::string, Accessor> decode_draco(Document& document, const Accessors& accessors,
                                             const tinygltf::Primitive& primitive,
                                             std::size_t triangles) {
  const std::string_view bytes = document.view(
      to_index(extension_member(primitive.extensions, draco_extension, "bufferView")));
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  // Draco splits a vertex where sheets meet, so exporters may state too few.
  const std::size_t vertices = accessors.describe(primitive.attributes.at("POSITION")).count;
  check_counts(document.source, buffer, triangles, std::max(vertices, 3 * triangles));
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) {
    document.source.fail("the Draco data is damaged: " + printable(decoded.status().error_msg()));
  }

  std::map<std::string, Accessor> result = {{index_attribute, copy_indices(*decoded.value())}};
  const auto& ids = extension_member(primitive.extensions, draco_extension, "attributes");
  for (const auto& [name, index] : primitive.attributes) {
    if (!ids.Has(name)) continue;
    auto attribute = copy_attribute(*decoded.value(), to_index(ids.Get(name)));
    if (!attribute) document.source.fail("the Draco data lacks the attribute " + quote(name));
    attribute->normalized = accessors.describe(index).normalized;
    result.emplace(name, std::move(*attribute));
  }
  return result;
}

}  // namespace populace::gltf
