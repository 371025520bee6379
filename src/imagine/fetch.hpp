#pragma once

#include <filesystem>
#include <functional>

#include "imagine/http.hpp"
#include "imagine/plan.hpp"

namespace populace::imagine {

/// All are called on the thread that called `fetch`.
struct Watcher {
  using OfImage = std::function<void(const Request&, const std::string& name)>;
  using OfMessage = std::function<void(const std::string&)>;

  OfImage kept = [](auto&&...) {};   ///< It was in the folder already.
  OfImage saved = [](auto&&...) {};  ///< It has just arrived there.
  OfMessage warn = [](auto&&) {};
  OfMessage retrying = [](auto&&) {};  ///< An attempt failed, and will be repeated.
  IsCancelled is_cancelled = [] { return false; };
};

struct Outcome {
  std::uint64_t fetched = 0;
  std::uint64_t kept = 0;  ///< Were in the folder already.
  bool was_cancelled = false;
};

/// Fetches, one at a time and in order, the images of `plan` that `folder` lacks. Throws InputError
/// before any request if the folder has images of other settings, and RunError at the first image
/// that cannot be had.
Outcome fetch(const Plan& plan, const Server& server, const std::filesystem::path& folder,
              const Watcher& watcher = {});

}  // namespace populace::imagine
