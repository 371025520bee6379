#include "assets/gltf_document.hpp"

#include <charconv>
#include <cstring>

#include <fmt/core.h>

#include "assets/gltf_json.hpp"
#include "assets/limits.hpp"
#include "core/text.hpp"

namespace populace::gltf {
namespace {

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

/// Splits a GLB container. Any other file is all JSON.
Chunks split_chunks(const MeshSource& source, std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return {bytes, {}};
  const auto slice = [&](std::size_t start, std::size_t size) {
    if (start + size > bytes.size()) source.fail("the GLB file is damaged or cut short");
    return bytes.substr(start, size);
  };
  const auto word = [&](std::size_t start) {
    std::uint32_t value = 0;
    std::memcpy(&value, slice(start, 4).data(), 4);
    return value;
  };
  if (word(4) != 2) source.fail(fmt::format("this is GLB {}; export it as glTF 2.0", word(4)));
  bytes = slice(0, word(8));
  if (slice(16, 4) != "JSON") source.fail("the GLB file is damaged: its first chunk is not JSON");
  Chunks chunks{slice(20, word(12)), {}};
  const std::size_t second = 20 + chunks.json.size();
  if (second + 8 <= bytes.size() && slice(second + 4, 3) == "BIN") {
    chunks.binary = slice(second + 8, word(second));
  }
  // Some exporters pad with zeros where they should with spaces.
  while (chunks.json.ends_with('\0')) chunks.json.remove_suffix(1);
  return chunks;
}

}  // namespace

Document::Document(const MeshSource& source, std::string_view bytes) : source(source) {
  const Chunks chunks = split_chunks(source, bytes);
  binary_chunk_ = chunks.binary;
  PreparedJson prepared = prepare_json(source, chunks.json);
  buffers_ = std::move(prepared.buffers);
  images = std::move(prepared.images);

  std::string error;
  std::string warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, prepared.text.data(),
                                                prepared.text.size(), "")) {
    source.fail("this is not valid glTF: " + printable(error.substr(0, error.find('\n'))));
  }
}

void Document::check_index(int index, std::size_t count, std::string_view kind) const {
  if (index >= 0 && static_cast<std::size_t>(index) < count) return;
  source.fail(index < 0 ? fmt::format("a reference to a {} is missing or is not an index", kind)
                        : fmt::format("{} {} is used, but the file has {}", kind, index, count));
}

std::string_view Document::buffer(int index) {
  if (loaded_.contains(index)) return loaded_[index];
  const std::string& uri = at(buffers_, index, "buffer").uri;
  if (uri.empty()) return index == 0 ? binary_chunk_ : std::string_view();
  if (auto bytes = decode_data_uri(uri))
    return loaded_[index] = decoded_[index] = std::move(*bytes);

  auto path = find_file(source.path.parent_path(), decode_percents(uri));
  if (!path) path = find_file(source.path.parent_path(), uri);
  if (!path) {
    source.fail(fmt::format("buffer {} {}; keep it with this file", quote(uri),
                            why_missing(source.path.parent_path(), uri)));
  }
  const auto [file, is_new] = files_.try_emplace(path->lexically_normal().string());
  try {
    if (is_new) file->second = source.inputs.read(*path, largest_mesh_file);
  } catch (const InputError& error) {
    source.fail(error.what());
  }
  return loaded_[index] = file->second;
}

std::string_view Document::view(int index) {
  const tinygltf::BufferView& range = at(model.bufferViews, index, "buffer view");
  const std::string_view bytes = buffer(range.buffer);
  if (range.byteOffset > bytes.size() || range.byteLength > bytes.size() - range.byteOffset) {
    source.fail(
        fmt::format("buffer view {} ends beyond the {} bytes of buffer {}, which may be cut "
                    "short",
                    index, bytes.size(), range.buffer));
  }
  return bytes.substr(range.byteOffset, range.byteLength);
}

std::optional<std::string> decode_data_uri(const std::string& uri) {
  const std::size_t comma = uri.find(',');
  if (!uri.starts_with("data:") || comma == std::string::npos) return std::nullopt;
  std::string payload = decode_percents(std::string_view(uri).substr(comma + 1));
  if (!std::string_view(uri).substr(0, comma).ends_with(";base64")) return payload;
  // tinygltf knows only a few media types.
  payload.insert(0, "data:application/octet-stream;base64,");
  std::vector<unsigned char> bytes;
  std::string media_type;
  tinygltf::DecodeDataURI(&bytes, media_type, payload, 0, false);
  return std::string(bytes.begin(), bytes.end());
}

std::string decode_percents(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const bool is_escape =
        uri[i] == '%' && i + 2 < uri.size() &&
        std::from_chars(uri.data() + i + 1, uri.data() + i + 3, byte, 16).ptr == uri.data() + i + 3;
    text += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += 2;
  }
  return text;
}

const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key) {
  static const tinygltf::Value null;
  return object.Has(key) ? object.Get(key) : null;
}

const tinygltf::Value& extension_member(const tinygltf::ExtensionMap& extensions,
                                        const std::string& extension, const std::string& key) {
  static const tinygltf::Value null;
  const auto found = extensions.find(extension);
  return found == extensions.end() ? null : member(found->second, key);
}

int to_index(const tinygltf::Value& value) { return value.IsInt() ? value.GetNumberAsInt() : -1; }

}  // namespace populace::gltf
