#include "cli/image_server.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"

namespace populace::cli {
namespace {

constexpr double longest_timeout = 86'400;
constexpr std::uint64_t most_retries = 20;

/// What `read` makes of the option's text. Its InputError names the option.
auto read_with(const Arguments& arguments, const std::string& option, const auto& read) {
  try {
    return read(*arguments.text(option));
  } catch (const InputError& error) {
    throw InputError(option + ": " + error.what());
  }
}

imagine::Api read_api(const Arguments& arguments) {
  const std::optional<std::string> name = arguments.text("--api");
  if (!name) throw InputError("say which dialect the server speaks, with --api webui or openai");
  const auto* found = std::ranges::find(imagine::api_names, ascii_lower(*name));
  if (found == imagine::api_names.end()) {
    throw InputError(fmt::format("--api: unknown value {}; {}", quote(*name),
                                 suggest(*name, imagine::api_names)));
  }
  return static_cast<imagine::Api>(found - imagine::api_names.begin());
}

void read_size(const std::string& text, imagine::Sampling& sampling) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string::npos) {
    throw InputError("--size: expected a width and a height, such as 1024x768, found " +
                     quote(text));
  }
  sampling.width = parse_whole("--size", text.substr(0, cross), 1, imagine::longest_side);
  sampling.height = parse_whole("--size", text.substr(cross + 1), 1, imagine::longest_side);
}

}  // namespace

std::vector<Option> image_server_options() {
  return {{"--server", "URL", "Your image server, such as http://127.0.0.1:1234"},
          {"--api", "webui|openai", "The dialect that it speaks"},
          {"--key-env", "NAME", "The variable of the environment that holds its key"},
          {"--model", "NAME", "Default: the one that the server has loaded"},
          {"--size", "WxH", "In pixels. Default 1024x1024"},
          {"--steps", "N", "Default 8 for webui and 9 for openai, which suits Z-Image-Turbo"},
          {"--guidance", "G", "Default 1 for webui and 0 for openai, which is no guidance"},
          {"--timeout", "SECONDS", "For one attempt at an image. Default 600"},
          {"--retries", "N", "Further attempts after a fault that may pass. Default 3"}};
}

std::optional<imagine::Server> read_image_server(const Arguments& arguments) {
  if (!arguments.has("--server")) return std::nullopt;
  imagine::Server server{read_with(arguments, "--server", imagine::Address::parse)};
  if (const auto seconds = arguments.number("--timeout", 0.1, longest_timeout)) {
    server.timeout =
        std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>(*seconds));
  }
  server.retries = arguments.whole("--retries", 0, most_retries).value_or(server.retries);
  if (!arguments.has("--key-env")) return server;
  server.key = read_with(arguments, "--key-env", imagine::read_key);
  if (!server.address.is_secure && !server.address.is_loopback()) {
    print_warnings({"over http:// the key can be read on its way; use https:// if you can"});
  }
  return server;
}

imagine::Sampling read_sampling(const Arguments& arguments) {
  imagine::Sampling sampling(read_api(arguments));
  if (const auto size = arguments.text("--size")) read_size(*size, sampling);
  sampling.steps = arguments.whole("--steps", 1, imagine::most_steps).value_or(sampling.steps);
  sampling.guidance =
      arguments.number("--guidance", 0, imagine::most_guidance).value_or(sampling.guidance);
  sampling.model = arguments.text("--model").value_or("");
  return sampling;
}

}  // namespace populace::cli
