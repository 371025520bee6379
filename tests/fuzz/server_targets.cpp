// What the studio is asked, and what an image server answers. No socket is opened.

#include <charconv>
#include <set>

#include "core/text.hpp"
#include "fuzz/target.hpp"
#include "fuzz/workload.hpp"
#include "imagine/folder.hpp"
#include "imagine/reply.hpp"
#include "populace/people.hpp"
#include "studio/studio.hpp"

namespace populace::fuzz {
namespace {

namespace fs = std::filesystem;

/// Takes what comes before the first `end` off `text`, and that too.
std::string take_until(std::string_view& text, char end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return std::string(taken);
}

/// False for a sound request for long work.
bool is_quick_request(const std::string& path, std::string_view body) {
  try {
    const Document document = parse_document(body, "request", Syntax::json);
    const Field request(document);
    if (path == "/api/conditions/preview") return request.get("runs").number() < 300;
    if (path == "/api/people/preview" || path == "/api/people/export") {
      Warnings warnings;
      return !request.get("batch").boolean() ||
             deserialize_spec_from_json_string(request.get("text").text(), warnings).batch.count <
                 4;
    }
    return !path.starts_with("/api/scene/") ||
           is_quick_to_render(describe(request.get("text").text(), request.get("file").text()));
  } catch (const InputError&) {
    return true;
  }
}

studio::Reply ask(const studio::Routes& routes, std::string_view input) {
  if (take_until(input, ' ') == "POST") {
    const std::string path = take_until(input, '\n');
    return is_quick_request(path, input) ? routes.answer_post(path, input) : studio::Reply{"{}"};
  }
  const std::string path = take_until(input, '\n');
  studio::Routes::Query query;
  while (!input.empty()) {
    const std::string name = take_until(input, '=');
    query.emplace(name, take_until(input, '\n'));
  }
  return routes.answer_get(path, query);
}

/// The first line is the method and the path. Then comes the body, or lines of NAME=VALUE.
Reader studio_requests() {
  Warnings warnings;
  const std::set<fs::path> own{fs::directory_iterator("."), {}};
  return [own, routes = studio::open_studio({}, "token", warnings)](std::string_view input) {
    const studio::Reply reply = ask(routes, input);
    for (const fs::path& path : std::set<fs::path>{fs::directory_iterator("."), {}}) {
      if (!own.contains(path)) fs::remove_all(path);
    }
    // The routes turn every exception into a reply. Of our own, only these give 500.
    const auto says = [&](const char* words) { return reply.body.find(words) < reply.body.size(); };
    require(reply.status != 500 || says(": cannot ") || says(" limit"), reply.body);
    if (reply.status != 200) throw InputError(reply.body);
  };
}

imagine::Sampling small_sampling(imagine::Api api) {
  imagine::Sampling sampling(api);
  sampling.width = sampling.height = 4;
  return sampling;
}

/// Lines with the dialect, the status, and the headers Location and Retry-After; then the body.
void read_reply(std::string_view input) {
  const bool is_webui = take_until(input, '\n') == "webui";
  const std::string status = take_until(input, '\n');
  imagine::Reply reply;
  std::from_chars(status.data(), status.data() + status.size(), reply.status);
  reply.location = take_until(input, '\n');
  reply.retry_after = take_until(input, '\n');
  reply.body = input;
  constexpr std::string_view key = "sk-secret-key";
  try {
    imagine::read_reply(
        reply, small_sampling(is_webui ? imagine::Api::webui : imagine::Api::openai), 7, key);
  } catch (const imagine::Failure& failure) {
    const std::string message = failure.what();
    require(message.find(key) == std::string::npos, "the message shows the key");
    require(printable(message) == message, "the message is not safe to print");
    throw;
  }
}

/// The record beside an image, which resuming reads.
Reader image_records() {
  const imagine::Plan plan = imagine::make_plan(
      {.prompt = "a {condition} sailor", .sampling = small_sampling(imagine::Api::webui)});
  imagine::FolderWriter("gallery").save(plan.sampling, plan.requests.front(),
                                        {bytes_of("cloth.png"), ".png"});
  const fs::path file = "gallery/" + imagine::stem_of(plan.requests.front()) + ".json";
  put("samples/record.json", bytes_of(file));
  return [=](std::string_view input) {
    put(file, input);
    Warnings warnings;
    imagine::first_seed_in("gallery", 1, 1);
    imagine::find_finished("gallery", plan, warnings);
  };
}

}  // namespace

std::vector<Target> server_targets() {
  return {
      {"studio", studio_requests, 30},
      {"image_reply", [] { return Reader(read_reply); }},
      {"image_record", image_records},
  };
}

}  // namespace populace::fuzz
