#include "studio/conditions_job.hpp"

#include "core/json_writer.hpp"
#include "imagine/fetch.hpp"

namespace populace::studio {
namespace {

constexpr std::size_t most_images_shown = 200;
constexpr std::size_t most_warnings_shown = 5;

}  // namespace

ImageJob::ImageJob(imagine::Plan plan, const imagine::Server& server, std::filesystem::path folder)
    : plan_(std::move(plan)),
      folder_(std::move(folder)),
      thread_([this, server](const std::stop_token& stop) { run(server, stop); }) {}

void ImageJob::run(const imagine::Server& server, const std::stop_token& stop) {
  imagine::Watcher watcher;
  watcher.kept = watcher.saved = [&](const imagine::Request& request, const std::string& name) {
    const std::lock_guard lock(mutex_);
    names_[&request] = name;
    trouble_.clear();
  };
  watcher.warn = [&](const std::string& message) {
    const std::lock_guard lock(mutex_);
    if (warnings_.size() < most_warnings_shown) warnings_.push_back(message);
  };
  watcher.retrying = [&](const std::string& message) {
    const std::lock_guard lock(mutex_);
    trouble_ = message;
  };
  watcher.is_cancelled = [&] { return stop.stop_requested(); };
  const auto end = [&](std::string_view state, const std::string& trouble) {
    const std::lock_guard lock(mutex_);
    state_ = state;
    trouble_ = trouble;
  };
  try {
    end(imagine::fetch(plan_, server, folder_, watcher).was_cancelled ? "cancelled" : "done", "");
  } catch (const std::exception& error) {
    end("failed", error.what());
  }
}

bool ImageJob::is_running() const {
  const std::lock_guard lock(mutex_);
  return state_ == "running";
}

std::string ImageJob::progress() const {
  const std::lock_guard lock(mutex_);
  JsonWriter json;
  json.begin_object().field("state", state_).field("trouble", trouble_);
  json.field("folder", folder_.string()).key("warnings").list(warnings_);
  json.field("done", names_.size()).field("total", plan_.requests.size());
  json.field("width", plan_.sampling.width).field("height", plan_.sampling.height);
  json.key("images").begin_list();
  const auto shown = static_cast<std::ptrdiff_t>(std::min(names_.size(), most_images_shown));
  for (auto image = std::prev(names_.end(), shown); image != names_.end(); ++image) {
    const auto& [request, name] = *image;
    json.begin_object().field("file", (folder_ / name).string());
    json.field("seed", std::to_string(request->seed)).field("prompt", request->prompt);
    json.field("condition", request->subject.text).end();
  }
  return json.end().end().take();
}

}  // namespace populace::studio
