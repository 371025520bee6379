#pragma once

#include <optional>

#include "imagine/request.hpp"
#include "imagine/server.hpp"
#include "studio/routes.hpp"

namespace populace::studio {

/// What the Conditions tab asks for. Without `server` it makes prompts alone. The form starts with
/// `sampling`.
void add_conditions_routes(Routes& routes, const std::optional<imagine::Server>& server,
                           const imagine::Sampling& sampling);

}  // namespace populace::studio
