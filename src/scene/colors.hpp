#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "geometry/mesh.hpp"

// Colours for models that have no materials of their own.
namespace populace::scene {

/// sRGB, from 0 to 1.
using Color = std::array<double, 3>;

inline constexpr Color terrain_color = {0.53, 0.60, 0.44};

/// A calm grey for an environment box.
Color neutral_color(std::string_view name);

/// Chooses by name, and repeats no colour until all have been used.
class Palette {
 public:
  Color take(std::string_view pool, std::string_view asset);

 private:
  std::vector<std::size_t> taken_;
};

/// Gives the mesh's parts and materials this name, and its materials this colour.
void paint(Mesh& mesh, const std::string& name, const Color& color);

}  // namespace populace::scene
