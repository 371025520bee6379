#include "imagine/server_words.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace populace::imagine {
namespace {

constexpr std::size_t longest_words = 600;

void join(std::string& text, std::string_view between, const std::string& more) {
  if (!more.empty()) text.append(text.empty() ? "" : between).append(more);
}

}  // namespace

std::string error_words(const Node& reply) {
  if (reply.kind == Node::Kind::text) return reply.text;
  std::string words;
  if (reply.kind == Node::Kind::list) {
    for (const Node& item : reply.children) join(words, "; ", error_words(item));
    return words;
  }
  // FastAPI names the offending field by a path.
  const auto place = std::ranges::find(reply.children, "loc", &Node::key);
  if (place != reply.children.end()) {
    for (const Node& part : place->children) join(words, ".", part.text);
  }
  for (const std::string_view key : {"error", "message", "msg", "detail", "errors", "body"}) {
    const auto found = std::ranges::find(reply.children, key, &Node::key);
    if (found != reply.children.end()) join(words, ": ", error_words(*found));
  }
  return words;
}

std::string fit_to_print(std::string_view text, std::string_view key) {
  std::string line;
  while (!text.empty() && line.size() < longest_words) {
    // Terminals also obey U+0080 to U+009F.
    const bool is_control = text >= "\xC2\x80" && text < "\xC2\xA0";
    std::size_t length = is_control ? 2 : 1;
    if (!key.empty() && text.starts_with(key)) {
      line += "[key]";
      length = key.size();
    } else if (!is_control && static_cast<unsigned char>(text[0]) > ' ') {
      line += text[0];
    } else if (!line.empty() && line.back() != ' ') {
      line += ' ';
    }
    text.remove_prefix(length);
  }
  if (line.ends_with(' ')) line.pop_back();
  return printable(line) + (text.empty() ? "" : "...");
}

}  // namespace populace::imagine
