#include "studio/conditions_routes.hpp"

#include <algorithm>
#include <memory>

#include "core/confinement.hpp"
#include "core/json_writer.hpp"
#include "core/text.hpp"
#include "imagine/image.hpp"
#include "studio/conditions_form.hpp"
#include "studio/conditions_job.hpp"

namespace populace::studio {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t most_prompts_shown = 100;
constexpr std::uint64_t largest_image = 256 * mebibyte;

Reply describe(const std::optional<imagine::Server>& server, const imagine::Sampling& sampling) {
  JsonWriter json;
  json.begin_object().key("rule_sets").list(RuleSet::builtin_names());
  json.field("server", server ? server->address.text() : "").field("model", sampling.model);
  json.key("sampling").begin_object().field("width", sampling.width);
  json.field("height", sampling.height).field("steps", sampling.steps);
  return {json.field("guidance", sampling.guidance).end().end().take()};
}

/// The condition of "seed", or without one of a new seed. Seeds are text, for JavaScript's sake.
Reply draw(const Field& request) {
  const std::optional<Field> given = request.find("seed");
  const std::uint64_t seed =
      given ? given->whole(0, imagine::largest_seed) : imagine::choose_seed();
  JsonWriter json;
  json.begin_object().field("seed", std::to_string(seed));
  json.field("condition", imagine::draw_condition(read_rules(request), seed).text);
  return {json.end().take()};
}

Reply preview(const imagine::Settings& settings) {
  const imagine::Plan plan = imagine::make_plan(settings);
  const std::uint64_t prompts = settings.variety == imagine::Variety::none ? 1 : settings.runs;
  const std::uint64_t shown = std::min(prompts, most_prompts_shown);
  JsonWriter json;
  json.begin_object().field("images", plan.requests.size()).field("unlisted", prompts - shown);
  json.key("warnings").list(plan.warnings).key("prompts").begin_list();
  for (std::uint64_t run = 0; run < shown; ++run) {
    json.value(plan.requests[run * settings.batch_size].prompt);
  }
  return {json.end().end().take()};
}

Reply read_image(const Field& request) {
  const fs::path file = request.get("file").text();
  require_readable(file);
  const std::string extension = file.extension().string();
  std::error_code ignored;
  if (!file.lexically_normal().string().starts_with(std::string(gallery_folder) + "/") ||
      std::ranges::count(imagine::image_extensions, extension) == 0 ||
      !fs::is_regular_file(file, ignored)) {
    return error_reply(404, "the gallery has no image " + quote(file.string()));
  }
  return {read_file(file, largest_image), extension == ".png" ? "image/png" : "image/jpeg"};
}

/// Holds the latest job. One runs at a time, since a server draws one image at a time.
class Desk {
 public:
  Reply start(const imagine::Settings& settings, const imagine::Server& server) {
    imagine::Plan plan = imagine::make_plan(settings);
    const std::lock_guard lock(mutex_);
    if (job_ && job_->is_running()) {
      return error_reply(409, "images are being made already; wait for them, or cancel");
    }
    return {job_.emplace(std::move(plan), server, folder_for(settings)).progress()};
  }

  Reply progress() {
    const std::lock_guard lock(mutex_);
    return {job_ ? job_->progress() : "null"};
  }

  Reply cancel() {
    const std::lock_guard lock(mutex_);
    if (job_) job_->cancel();
    return {"{}"};
  }

 private:
  std::mutex mutex_;
  std::optional<ImageJob> job_;
};

}  // namespace

void add_conditions_routes(Routes& routes, const std::optional<imagine::Server>& server,
                           const imagine::Sampling& sampling) {
  const auto desk = std::make_shared<Desk>();
  routes.get("/api/conditions", [=](const Field&) { return describe(server, sampling); });
  routes.post("/api/conditions/draw", draw);
  routes.post("/api/conditions/preview",
              [=](const Field& form) { return preview(read_settings(form, sampling)); });
  routes.post("/api/conditions/start", [=](const Field& form) {
    if (!server) throw InputError("there is no image server; start the studio with --server URL");
    return desk->start(read_settings(form, sampling), *server);
  });
  routes.get("/api/conditions/progress", [=](const Field&) { return desk->progress(); });
  routes.post("/api/conditions/cancel", [=](const Field&) { return desk->cancel(); });
  routes.get("/api/conditions/image", read_image);
}

}  // namespace populace::studio
