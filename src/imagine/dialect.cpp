#include "imagine/dialect.hpp"

#include <fmt/core.h>

#include "core/json_writer.hpp"

namespace populace::imagine {

std::string route_of(const Address& address, Api api) {
  const std::string route = api == Api::webui ? "/sdapi/v1/txt2img" : "/v1/images/generations";
  for (std::size_t given = route.size(); given > 0; given = route.rfind('/', given - 1)) {
    if (address.path.ends_with(route.substr(0, given))) return address.path + route.substr(given);
  }
  return address.path + route;
}

std::string body_of(const Sampling& sampling, const Request& request) {
  JsonWriter json;
  json.begin_object().field("prompt", request.prompt).field("seed", request.seed);
  if (sampling.api == Api::webui) {
    json.field("width", sampling.width).field("height", sampling.height);
    json.field("steps", sampling.steps).field("cfg_scale", sampling.guidance);
    json.field("batch_size", 1);
    if (!sampling.model.empty()) {
      json.key("override_settings").begin_object();
      json.field("sd_model_checkpoint", sampling.model).end();
    }
  } else {
    json.field("size", fmt::format("{}x{}", sampling.width, sampling.height));
    // LocalAI reads `step`, and the others `num_inference_steps`.
    json.field("num_inference_steps", sampling.steps).field("step", sampling.steps);
    json.field("guidance_scale", sampling.guidance);
    json.field("n", 1).field("response_format", "b64_json");
    if (!sampling.model.empty()) json.field("model", sampling.model);
  }
  return json.end().take();
}

}  // namespace populace::imagine
