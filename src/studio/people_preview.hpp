#pragma once

#include <memory>

#include "frame/troupe.hpp"
#include "studio/bundle.hpp"

namespace populace::studio {

/// Shows people as an export makes them. It keeps what it has read of the library, so that a change
/// shows at once. Safe to share between threads.
class PeoplePreview {
 public:
  explicit PeoplePreview(std::shared_ptr<const bodies::OpenLibrary> open)
      : open_(std::move(open)) {}

  /// The person, or the first of the batch, with their records and models. `options` has a preset.
  Reply show(const PeopleExportOptions& options, Bundle bundle);
  /// Throws InputError.
  frame::Troupe troupe(const PeopleExportOptions& options, Warnings& warnings);

 private:
  std::shared_ptr<const bodies::OpenLibrary> open_;
};

/// A person's seed, and in a batch their place.
struct Call {
  Seed seed;
  std::optional<BatchPlacement> place{};
};

/// How many people the options ask for.
std::uint64_t count_people(const PeopleExportOptions& options);
/// The first `count` of them.
std::vector<Call> call_people(const PeopleExportOptions& options, std::size_t count);

}  // namespace populace::studio
