#include "imagine/reply.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>
#include <openssl/evp.h>

#include "core/document.hpp"
#include "core/text.hpp"
#include "imagine/server_words.hpp"

namespace populace::imagine {
namespace {

/// Null for text that is not JSON.
Node parse(std::string_view text) {
  try {
    return parse_document(text, "reply", Syntax::json).root;
  } catch (const InputError&) {
    return {};
  }
}

/// Null where there is none.
const Node& member(const Node& map, std::string_view key) {
  static const Node nothing;
  const auto found = std::ranges::find(map.children, key, &Node::key);
  return found == map.children.end() ? nothing : *found;
}

std::string decode_base64(std::string_view text) {
  if (text.starts_with("data:")) text.remove_prefix(text.find(',') + 1);
  std::string digits(text);
  std::erase_if(digits, [](char letter) { return letter == '\n' || letter == '\r'; });
  digits.erase(digits.find_last_not_of('=') + 1);
  const std::size_t size = digits.size() * 3 / 4;
  digits.resize((digits.size() + 3) / 4 * 4, '=');
  std::string bytes(digits.size(), '\0');
  if (EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                      reinterpret_cast<const unsigned char*>(digits.data()),
                      static_cast<int>(digits.size())) < static_cast<int>(size)) {
    throw Failure("the image is not in base64");
  }
  bytes.resize(size);
  return bytes;
}

std::string_view advice_for(int status, const Sampling& sampling) {
  if (status == 401 || status == 403) return "; check the key";
  if (status == 404 || status == 405) {
    return sampling.api == Api::webui
               ? "; check the address and the dialect, and that Forge was started with --api"
               : "; check the address and the dialect";
  }
  const bool lacks_model = sampling.api == Api::openai && sampling.model.empty();
  return status == 400 && lacks_model ? "; some servers need a model's name" : "";
}

/// Such as ": out of memory", or nothing.
std::string after_colon(const std::string& words) { return words.empty() ? "" : ": " + words; }

Failure refusal(const Reply& reply, const Sampling& sampling, std::string_view key) {
  const int status = reply.status;
  if (status / 100 == 3) {
    return Failure(fmt::format(
        "the server answered {} and points to '{}'; redirects are not followed, so if you trust "
        "that address, use it",
        status, fit_to_print(reply.location, key)));
  }
  std::string words = error_words(parse(reply.body));
  if (words.empty()) words = reply.body;
  constexpr std::array passing{408, 429, 500, 502, 503, 504};
  Failure failure(fmt::format("the server answered {}{}{}", status,
                              after_colon(fit_to_print(words, key)), advice_for(status, sampling)),
                  std::ranges::find(passing, status) != passing.end());
  const std::string_view asked = reply.retry_after;
  if (unsigned seconds = 0;
      std::from_chars(asked.begin(), asked.end(), seconds).ec == std::errc()) {
    failure.pause = std::chrono::seconds(seconds);
  }
  return failure;
}

/// The WebUI dialect says, in a string of JSON, which seeds were used.
void check_seed(const Node& root, std::uint64_t seed) {
  const Node info = parse(member(root, "info").text);
  const std::vector<Node>& seeds = member(info, "all_seeds").children;
  if (seeds.empty() || seeds[0].kind != Node::Kind::number) return;
  if (seeds[0].text == std::to_string(seed)) return;
  throw Failure(fmt::format("the server used the seed {} in place of {}; try a smaller one",
                            seeds[0].text.substr(0, 40), seed));
}

}  // namespace

std::size_t largest_reply(const Sampling& sampling) {
  return 8 * mebibyte + std::size_t{12} * sampling.width * sampling.height;
}

Image read_reply(const Reply& reply, const Sampling& sampling, std::uint64_t seed,
                 std::string_view key) {
  if (reply.status / 100 != 2) throw refusal(reply, sampling, key);
  if (reply.body.empty()) throw Failure("the reply is empty");
  const Node root = parse(reply.body);
  if (root.kind != Node::Kind::map) {
    throw Failure("the reply is not a JSON object" + after_colon(fit_to_print(reply.body, key)));
  }
  const bool is_webui = sampling.api == Api::webui;
  const std::string_view list = is_webui ? "images" : "data";
  const std::vector<Node>& images = member(root, list).children;
  if (images.empty()) {
    throw Failure(fmt::format("the reply has no image in '{}'{}", list,
                              after_colon(fit_to_print(error_words(root), key))));
  }
  if (images.size() > 1) {
    throw Failure(fmt::format("the reply has {} in place of one", counted(images.size(), "image")));
  }
  const Node& image = is_webui ? images[0] : member(images[0], "b64_json");
  if (image.kind != Node::Kind::text) {
    throw Failure(is_webui ? "the image is not in base64"
                           : "the reply has no 'b64_json'; links to images are not followed");
  }
  check_seed(root, seed);
  return check_image(decode_base64(image.text), sampling);
}

}  // namespace populace::imagine
