#pragma once

#include <cmath>
#include <numbers>
#include <string>

#include <fmt/core.h>

#include "assets/makehuman_files.hpp"

// A base mesh in which a person is a tube with MakeHuman's count of vertices. Heights are in
// metres.
namespace populace::bodies::tube {

inline constexpr int around = 60, skin_rings = 223, tights_rings = 80;
inline constexpr int first_marker = (skin_rings + tights_rings) * around;
inline constexpr double soles = -0.8, crown = 0.85, radius = 0.12;

inline double height_of(int ring, int rings) {
  return soles + (crown - soles) * ring / (rings - 1);
}
inline int ring_at(double height) { return std::lround((height - soles) / (crown - soles) * 222); }

inline Vec3 outward(int step) {
  const double angle = 2 * std::numbers::pi * step / around;
  return {std::cos(angle), std::sin(angle), 0};
}

inline std::string in_file(const Vec3& point) {
  return fmt::format("{:.5f} {:.5f} {:.5f}", 10 * point.x, 10 * point.z, -10 * point.y);
}

inline std::string tube_faces(int first, int rings) {
  std::string text;
  for (int i = 0; i < (rings - 1) * around; ++i) {
    const int a = first + i + 1, b = a + (i % around == around - 1 ? 1 - around : 1);
    text += fmt::format("f {} {} {} {}\n", a, b, b + around, a + around);
  }
  return text;
}

inline std::string base_mesh() {
  std::string text;
  for (const auto& [rings, size] :
       {std::pair(skin_rings, radius), {tights_rings, radius + 0.002}}) {
    for (int i = 0; i < rings * around; ++i) {
      text += "v " + in_file(outward(i) * size + Vec3(0, 0, height_of(i / around, rings))) + '\n';
    }
  }
  for (std::size_t i = first_marker; i < makehuman::base_vertex_count; ++i) text += "v 0 0 0\n";
  text += "g body\n" + tube_faces(0, skin_rings);
  text += "g helper-tights\n" + tube_faces(skin_rings * around, tights_rings);
  std::vector<std::string> groups = {"helper-genital"};
  for (const char* joint :
       {"eye", "eye-target", "shoulder", "elbow", "hand", "upper-leg", "knee", "ankle"}) {
    for (const char side : {'l', 'r'}) groups.push_back(fmt::format("joint-{}-{}", side, joint));
  }
  for (int first = first_marker + 1; const std::string& group : groups) {
    text += fmt::format("g {}\nf {} {} {}\n", group, first, first + 1, first + 2);
    first += 3;
  }
  return text;
}

}  // namespace populace::bodies::tube
