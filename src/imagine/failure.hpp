#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "populace/error.hpp"

namespace populace::imagine {

/// One attempt at an image came to nothing.
class Failure : public RunError {
 public:
  explicit Failure(const std::string& message, bool passing = false)
      : RunError(message), may_pass(passing) {}

  bool may_pass;
  std::optional<std::chrono::seconds> pause;  ///< What the server asked for.
};

}  // namespace populace::imagine
