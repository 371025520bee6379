#pragma once

#include "studio/open_scene.hpp"

namespace populace::studio {

/// Makes a frame, and gives all that the page draws of it: see page/scene/frame.ts.
Reply view_frame(const OpenScene& scene, std::uint64_t frame, Bundle bundle);

}  // namespace populace::studio
