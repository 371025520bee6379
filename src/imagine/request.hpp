#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "populace/conditions.hpp"

namespace populace::imagine {

/// The two dialects of image servers.
enum class Api { webui, openai };
inline constexpr std::array<std::string_view, 2> api_names{"webui", "openai"};
inline std::string_view name_of(Api api) { return api_names.at(static_cast<std::size_t>(api)); }

/// No server takes more than 64 bits with a sign, and a negative seed asks for a random one.
inline constexpr std::uint64_t largest_seed = INT64_MAX;
inline constexpr std::uint32_t longest_side = 4096;
inline constexpr std::uint32_t most_steps = 200;
inline constexpr double most_guidance = 100;

/// How the server is to draw. It starts with what suits Z-Image-Turbo.
struct Sampling {
  /// Each dialect counts steps in its own way, and has its own number for "no guidance".
  explicit Sampling(Api dialect = Api::webui)
      : api(dialect), steps(api == Api::webui ? 8 : 9), guidance(api == Api::webui ? 1 : 0) {}

  Api api;
  std::uint32_t width = 1024;   ///< In pixels, from 1 to `longest_side`.
  std::uint32_t height = 1024;  ///< Likewise.
  std::uint32_t steps;          ///< From 1 to `most_steps`.
  double guidance;              ///< From 0 to `most_guidance`.
  std::string model;            ///< Empty for the one that the server has loaded.
};

/// What stands in for {condition}, and where it came from.
struct Subject {
  std::string text;
  Condition traits{};
  std::optional<std::uint64_t> condition_seed{};
  std::optional<std::uint64_t> person_seed{};
  std::optional<std::uint64_t> placement{};  ///< The person's id in a manifest.
};

/// One image.
struct Request {
  std::uint64_t run = 0;
  std::uint64_t index = 0;  ///< Within the run.
  std::uint64_t seed = 0;
  std::string prompt;
  Subject subject;
};

}  // namespace populace::imagine
