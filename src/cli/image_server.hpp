#pragma once

#include <optional>
#include <vector>

#include "cli/command.hpp"
#include "imagine/request.hpp"
#include "imagine/server.hpp"

// The options that name an image server, and say how it is to draw.
namespace populace::cli {

std::vector<Option> image_server_options();

/// None without --server. Warns of a key that would travel in the open.
std::optional<imagine::Server> read_image_server(const Arguments& arguments);

/// Needs --api.
imagine::Sampling read_sampling(const Arguments& arguments);

}  // namespace populace::cli
