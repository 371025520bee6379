#pragma once

#include <filesystem>
#include <string_view>

#include "scene/description.hpp"

// A sound scene may ask for minutes of work, which a fuzzer cannot tell from a hang. So the targets
// take such a scene no further than its description.
namespace populace::fuzz {

/// Throws InputError.
scene::Description describe(std::string_view text, const std::filesystem::path& file);

/// Whether it is quick to load, and to make a frame of.
bool is_quick(const scene::Description& scene);

/// Whether its pictures are quick too.
bool is_quick_to_render(const scene::Description& scene);

}  // namespace populace::fuzz
