#include "world/shape.hpp"

namespace populace::world {

Shape::Shape(const Mesh& source, const Distribution& scales, const Mat3& turn, bool is_exact)
    : mesh(&source), bounds(source.bounds()), scale(scales) {
  stance.assign(source, turn, scale.min);
  if (is_exact) {
    stance.drop_hidden_underside(scale.min);
    stance.mark_outdone_facets(scale.min);
  }
  if (scale.varies()) {
    stance.prepare_outline(scale.max);
  } else {
    base.emplace().assign(stance, scale.min);
  }
}

}  // namespace populace::world
