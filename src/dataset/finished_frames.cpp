#include "dataset/finished_frames.hpp"

#include <algorithm>
#include <charconv>

#include "dataset/run_folder.hpp"
#include "dataset/whole_file.hpp"
#include "formats/quick_json.hpp"
#include "formats/usd_image_list.hpp"
#include "scene/imaging.hpp"

namespace populace::dataset {
namespace {

namespace fs = std::filesystem;

/// None for a manifest that cannot be read.
std::vector<std::string> refused_cameras(const fs::path& manifest) {
  std::vector<std::string> names;
  try {
    const formats::QuickJsonFile document(manifest);
    for (const formats::QuickJson& refusal : document.root().any_items("camera_refusals")) {
      names.emplace_back(refusal["name"].text());
    }
  } catch (const InputError&) {
    return {};
  }
  return names;
}

}  // namespace

Frames listed_frames(const fs::path& folder, const Job& job) {
  Frames frames;
  std::error_code absent;
  for (const auto& entry :
       fs::directory_iterator(folder / kind_of(Output::manifest).folder, absent)) {
    const std::string name = entry.path().filename();
    std::uint64_t frame = 0;
    std::from_chars(name.data(), name.data() + name.size(), frame);
    if (frame < job.first_frame || frame >= job.end_frame) continue;
    if (frame_file(Output::manifest, frame).filename() == name) frames.push_back(frame);
  }
  std::ranges::sort(frames);
  return frames;
}

std::vector<fs::path> listed_shared_files(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder / shared_folder, absent)) {
    const fs::path name = entry.path().filename();
    if (formats::UsdLibrary::is_own_name(name.string())) paths.push_back(shared_folder / name);
  }
  return paths;
}

FrameFiles::FrameFiles(const scene::Description& scene, std::vector<Output> outputs)
    : scene_(scene), outputs_(std::move(outputs)), cameras_(scene.imaging->camera_names) {}

std::vector<std::string> FrameFiles::expected(const fs::path& folder, std::uint64_t frame) const {
  std::vector<std::string> paths = frame::frame_files(scene_, outputs_, frame, cameras_);
  std::error_code ignored;
  const auto exists = [&](const std::string& path) { return fs::exists(folder / path, ignored); };
  // Reading the manifest costs far more than looking for the files.
  if (!frame::needs_pictures(outputs_) || std::ranges::all_of(paths, exists)) return paths;
  std::vector<std::string> cameras = cameras_;
  for (const std::string& name : refused_cameras(folder / paths.back())) std::erase(cameras, name);
  return frame::frame_files(scene_, outputs_, frame, cameras);
}

bool FrameFiles::is_finished(const fs::path& folder, std::uint64_t frame) const {
  return std::ranges::all_of(expected(folder, frame), [&](const std::string& path) {
    return is_whole(folder / path) &&
           (!path.ends_with(".usda") || formats::broken_usd_images(folder / path).empty());
  });
}

Frames FrameFiles::finished_among(const fs::path& folder, Frames frames, unsigned threads) const {
  for_each_index(frames.size(), threads, {}, [&](std::size_t index) {
    if (!is_finished(folder, frames[index])) frames[index] = most_frames;
  });
  std::erase(frames, most_frames);
  return frames;
}

}  // namespace populace::dataset
