#pragma once

#include <string_view>
#include <vector>

#include "bodies/figure.hpp"
#include "core/random.hpp"

// The worn items, and how they read a figure at rest, whatever its body and rig.
namespace populace::bodies {

/// By vertex: 1 if it is in a part that bears this name, and else 0.
std::vector<std::uint8_t> vertices_named(const Mesh& mesh, std::string_view name);

/// By vertex: the share of its weight that is on the head, or on the arms. For the second, the
/// shoulders must be equally far from x = 0.
std::vector<double> head_shares(const Figure& figure);
std::vector<double> arm_shares(const Figure& figure);

/// `value` up to `from`. Beyond that it nears `most`, so that pressed layers keep their order.
inline double pressed(double value, double from, double most) {
  if (value <= from) return value;
  return most - square(most - from) / (value + most - 2 * from);
}

/// Adds an item's piece as a part with a material of its own, and the item's name among its names.
void add_worn_part(Figure& figure, std::string_view item, const Material& material,
                   const Mesh& piece, const std::vector<Weights>& weights);

// Colours are linear.
void add_hard_hat(Figure& figure, const Vec3& color, Random cut);
void add_safety_vest(Figure& figure, const Vec3& color, Random cut);

}  // namespace populace::bodies
