#include "imagine/fetch.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include <fmt/core.h>

#include "imagine/dialect.hpp"
#include "imagine/folder.hpp"
#include "imagine/reply.hpp"

namespace populace::imagine {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds longest_pause = std::chrono::minutes(1);

void wait(milliseconds pause, const IsCancelled& is_cancelled) {
  const auto end = std::chrono::steady_clock::now() + pause;
  while (!is_cancelled() && std::chrono::steady_clock::now() < end) {
    std::this_thread::sleep_for(cancel_interval);
  }
}

Image fetch_image(const Sampling& sampling, const Request& request, const Server& server,
                  const Watcher& watcher) {
  Address route = server.address;
  route.path = route_of(server.address, sampling.api);
  const std::string body = body_of(sampling, request);
  milliseconds back_off = server.first_pause;
  for (unsigned attempts = 1;; ++attempts) {
    if (watcher.is_cancelled()) throw Cancelled();
    try {
      const Reply reply =
          post(server, route.path, body, largest_reply(sampling), watcher.is_cancelled);
      return read_reply(reply, sampling, request.seed, server.key);
    } catch (const Failure& failure) {
      const std::string message =
          fmt::format("{}: image {}: {}", route.text(), stem_of(request), failure.what());
      if (!failure.may_pass || attempts > server.retries) {
        throw RunError(attempts == 1 ? message
                                     : fmt::format("{} (tried {} times)", message, attempts));
      }
      const milliseconds pause = std::min(failure.pause ? *failure.pause : back_off, longest_pause);
      watcher.retrying(fmt::format("{} (trying again in {} s)", message,
                                   std::chrono::duration<double>(pause).count()));
      wait(pause, watcher.is_cancelled);
      back_off = std::min(2 * back_off, longest_pause);
    }
  }
}

}  // namespace

Outcome fetch(const Plan& plan, const Server& server, const std::filesystem::path& folder,
              const Watcher& watcher) {
  const FolderWriter writer(folder);
  Warnings warnings;
  const std::vector<std::string> finished = find_finished(folder, plan, warnings);
  for (const std::string& warning : warnings) watcher.warn(warning);

  Outcome outcome;
  for (std::size_t i = 0; i < finished.size(); ++i) {
    if (finished[i].empty()) continue;
    ++outcome.kept;
    watcher.kept(plan.requests[i], finished[i]);
  }
  std::string last_bytes;
  bool has_repeated = false;
  try {
    for (std::size_t i = 0; i < finished.size(); ++i) {
      if (!finished[i].empty()) continue;
      const Request& request = plan.requests[i];
      Image image = fetch_image(plan.sampling, request, server, watcher);
      const std::string name = writer.save(plan.sampling, request, image);
      ++outcome.fetched;
      watcher.saved(request, name);
      if (image.bytes == last_bytes && !std::exchange(has_repeated, true)) {
        watcher.warn(
            "two seeds gave the very same image, so the server may ignore seeds; "
            "stable-diffusion.cpp does so in the dialect openai, but not in webui");
      }
      last_bytes = std::move(image.bytes);
    }
  } catch (const Cancelled&) {
    outcome.was_cancelled = true;
  }
  return outcome;
}

}  // namespace populace::imagine
