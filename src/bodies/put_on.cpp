#include "bodies/put_on.hpp"

#include <algorithm>

#include "bodies/colors.hpp"
#include "bodies/wear_fitting.hpp"

namespace populace::bodies {
namespace {

/// An item is found by its name, which a garment of the library may bear too.
void free_name(Mesh& mesh, std::string_view item) {
  const auto rename = [&](std::string& name) {
    if (name.starts_with(item)) name.insert(0, "own_");
  };
  for (Part& part : mesh.parts) std::ranges::for_each(part.names, rename);
  for (Material& material : mesh.materials) rename(material.name);
}

}  // namespace

void put_on(Figure& figure, std::span<const WornItem> items, std::uint64_t seed) {
  for (const WornItem& item : items) {
    free_name(figure.mesh, name_of(item.kind));
    const Vec3 color = linear_color(to_vec3(item.color));
    const Random cut = Random(seed).branch("cut").branch(name_of(item.kind));
    (item.kind == WearKind::hard_hat ? add_hard_hat : add_safety_vest)(figure, color, cut);
  }
}

}  // namespace populace::bodies
