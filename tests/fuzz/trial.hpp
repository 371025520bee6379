#pragma once

#include <string>

#include "fuzz/target.hpp"
#include "support/files.hpp"

namespace populace::fuzz {

std::vector<Target> all_targets();

/// A target, ready for input. The process moves into a temporary folder, and the library is
/// confined to it, so no input can name a file elsewhere. Only the newest trial can be used.
class Trial {
 public:
  explicit Trial(const Target& target);
  ~Trial();

  [[nodiscard]] std::filesystem::path samples() const { return folder_.path() / "samples"; }

  /// The message with which `input` is refused; empty if it is accepted. Throws on a fault.
  std::string refusal_of(std::string_view input) const;

 private:
  testing::TemporaryFolder folder_;
  std::filesystem::path home_ = std::filesystem::current_path();
  Reader reader_;
};

}  // namespace populace::fuzz
