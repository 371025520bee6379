#include "studio/bundle.hpp"

#include <bit>

#include <fmt/core.h>

namespace populace::studio {
namespace {

/// Quick, since every frame needs those of all its textures.
std::string id_of(std::string_view bytes) {
  return fmt::format("{:x}-{:x}", std::hash<std::string_view>()(bytes), bytes.size());
}

/// The page's typed arrays must start at multiples of four.
void align(std::string& bytes, char filler) { bytes.append((4 - bytes.size() % 4) % 4, filler); }

void write_material(JsonWriter& json, const Material& material, PackedModel& model) {
  constexpr std::array alpha_names{"opaque", "mask", "blend"};
  json.key("color").list(material.base_color).key("emissive").list(material.emissive);
  json.field("alpha", alpha_names.at(static_cast<std::size_t>(material.alpha)));
  json.field("cutoff", material.alpha_cutoff).field("double_sided", material.double_sided);
  const Texture& texture = material.base_color_texture;
  if (!texture.image) return;
  const std::string id = id_of(texture.image->bytes);
  model.images[id] = texture.image;
  json.field("image", id).key("wrap").list(std::array{texture.wrap_u, texture.wrap_v});
}

}  // namespace

PackedModel pack(const stage::Drawable& drawable) {
  PackedModel model;
  JsonWriter json;
  const auto write_span = [&](const char* name, const auto& values) {
    if (values.empty()) return;
    const std::size_t size = values.size() * sizeof values[0];
    json.key(name).list(std::array{model.bytes.size(), size});
    model.bytes.append(reinterpret_cast<const char*>(values.data()), size);
  };
  json.begin_list();
  for (const stage::Surface& surface : drawable.surfaces) {
    json.begin_object();
    write_material(json, surface.material, model);
    write_span("positions", surface.positions);
    write_span("normals", surface.normals);
    write_span("texture_coordinates", surface.texture_coordinates);
    write_span("colors", surface.colors);
    write_span("indices", surface.indices);
    json.end();
  }
  model.surfaces = json.end().take();
  model.id = id_of(model.surfaces + id_of(model.bytes));
  return model;
}

Bundle::Bundle(const Field& request) {
  if (const auto known = request.find("known")) {
    for (const Field& id : known->items()) known_.insert(id.text());
  }
  models_.begin_object();
  images_.begin_object();
}

std::size_t Bundle::append(std::string_view bytes) {
  align(bytes_, 0);
  bytes_ += bytes;
  return bytes_.size() - bytes.size();
}

std::string Bundle::add(const PackedModel& model) {
  if (!known_.insert(model.id).second) return model.id;
  models_.key(model.id).begin_object().field("start", append(model.bytes));
  models_.key("surfaces").raw(model.surfaces).end();
  for (const auto& [id, image] : model.images) add_image(id, image->bytes);
  return model.id;
}

std::string Bundle::add_image(std::string_view file) {
  std::string id = id_of(file);
  add_image(id, file);
  return id;
}

void Bundle::add_image(const std::string& id, std::string_view file) {
  if (known_.insert(id).second) images_.key(id).list(std::array{append(file), file.size()});
}

Reply Bundle::finish(std::string_view content) {
  JsonWriter json;
  json.begin_object().key("models").raw(models_.end().take());
  json.key("images").raw(images_.end().take()).key("content").raw(content);
  std::string head = json.end().take();
  align(head, ' ');
  const auto length = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(head.size()));
  bytes_.insert(0, std::string(length.data(), length.size()) + head);
  return {std::move(bytes_), "application/octet-stream"};
}

}  // namespace populace::studio
