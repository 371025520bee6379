#pragma once

#include <string>

#include "imagine/request.hpp"
#include "imagine/server.hpp"

// What is sent to a server.
namespace populace::imagine {

/// The dialect's route below `address`, whose path may already end in some of it, such as /v1.
std::string route_of(const Address& address, Api api);

/// JSON, on one line.
std::string body_of(const Sampling& sampling, const Request& request);

}  // namespace populace::imagine
