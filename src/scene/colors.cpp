#include "scene/colors.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "core/srgb.hpp"

namespace populace::scene {
namespace {

constexpr std::array<Color, 4> neutrals = {
    {{0.74, 0.73, 0.70}, {0.68, 0.70, 0.72}, {0.78, 0.76, 0.72}, {0.65, 0.65, 0.64}}};

constexpr std::array<Color, 12> accents = {{{0.80, 0.58, 0.33},
                                            {0.29, 0.51, 0.74},
                                            {0.78, 0.36, 0.31},
                                            {0.39, 0.64, 0.42},
                                            {0.91, 0.76, 0.31},
                                            {0.56, 0.44, 0.70},
                                            {0.27, 0.65, 0.66},
                                            {0.91, 0.52, 0.24},
                                            {0.84, 0.53, 0.62},
                                            {0.54, 0.40, 0.29},
                                            {0.64, 0.69, 0.31},
                                            {0.53, 0.72, 0.87}}};

}  // namespace

Color neutral_color(std::string_view name) {
  return neutrals[Random(0).branch(name).below(neutrals.size())];
}

Color Palette::take(std::string_view pool, std::string_view asset) {
  if (taken_.size() == accents.size()) taken_.clear();
  std::size_t index = Random(0).branch(pool).branch(asset).below(accents.size());
  while (std::ranges::count(taken_, index) > 0) index = (index + 1) % accents.size();
  taken_.push_back(index);
  return accents[index];
}

void paint(Mesh& mesh, const std::string& name, const Color& color) {
  for (Part& part : mesh.parts) part.names = {name};
  for (Material& material : mesh.materials) {
    material.name = name;
    material.base_color = {linear_from_srgb(color[0]), linear_from_srgb(color[1]),
                           linear_from_srgb(color[2]), 1};
  }
}

}  // namespace populace::scene
