#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/descriptor.hpp"
#include "imagine/image.hpp"
#include "imagine/plan.hpp"

// A folder of images, each with a record beside it. The files alone say what is finished: a record
// is written before its image, so an image without one is somebody else's.
namespace populace::imagine {

/// The name of a request's files, less their extensions, such as 000012_03.
std::string stem_of(const Request& request);

/// For each request, the name of the image that `folder` already has for it, or else nothing.
/// Changes nothing. Throws InputError if such a name is taken by an image of other settings.
std::vector<std::string> find_finished(const std::filesystem::path& folder, const Plan& plan,
                                       Warnings& warnings);

/// The seed that the images in `folder` started from, if it has any of these runs.
std::optional<std::uint64_t> first_seed_in(const std::filesystem::path& folder, std::uint64_t runs,
                                           std::uint64_t batch_size);

/// Makes a folder, and keeps other writers out of it. One that it made and that stays empty is
/// removed again. Throws RunError.
class FolderWriter {
 public:
  explicit FolderWriter(std::filesystem::path folder);
  ~FolderWriter();
  FolderWriter(const FolderWriter&) = delete;
  FolderWriter& operator=(const FolderWriter&) = delete;

  /// Returns the image's name.
  std::string save(const Sampling& sampling, const Request& request, const Image& image) const;

 private:
  std::filesystem::path folder_;
  bool is_new_;
  Descriptor lock_;
};

}  // namespace populace::imagine
