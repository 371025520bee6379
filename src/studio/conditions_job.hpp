#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <thread>

#include "imagine/plan.hpp"
#include "imagine/server.hpp"

namespace populace::studio {

/// Fetches a plan's images on a thread of its own. Safe to share between threads.
class ImageJob {
 public:
  ImageJob(imagine::Plan plan, const imagine::Server& server, std::filesystem::path folder);

  /// Returns at once; the job ends a moment later.
  void cancel() { thread_.request_stop(); }
  [[nodiscard]] bool is_running() const;
  /// JSON: see Progress in page/conditions/job.ts.
  [[nodiscard]] std::string progress() const;

 private:
  void run(const imagine::Server& server, const std::stop_token& stop);

  const imagine::Plan plan_;
  const std::filesystem::path folder_;

  mutable std::mutex mutex_;
  std::string_view state_ = "running";
  std::string trouble_;  ///< Why it failed, or why it is trying again.
  Warnings warnings_;
  std::map<const imagine::Request*, std::string> names_;

  std::jthread thread_;  ///< Last, so that it ends before what it uses.
};

}  // namespace populace::studio
