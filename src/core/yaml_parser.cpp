#include <algorithm>
#include <map>
#include <sstream>
#include <unordered_set>

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "core/document_builder.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

/// YAML 1.2's decimal numbers: [-+]? (digits [. digits?]? | . digits) ([eE] [-+]? digits)?
bool is_number(std::string_view text) {
  const auto skip = [&](std::string_view letters, std::size_t most) {
    const std::size_t count = std::min({text.find_first_not_of(letters), text.size(), most});
    text.remove_prefix(count);
    return count;
  };
  const auto skip_digits = [&] { return skip("0123456789", text.size()); };
  skip("+-", 1);
  std::size_t digits = skip_digits();
  if (skip(".", 1) == 1) digits += skip_digits();
  if (skip("eE", 1) == 1) {
    skip("+-", 1);
    if (skip_digits() == 0) return false;
  }
  return digits > 0 && text.empty();
}

Node::Kind kind_of_plain(std::string_view text) {
  if (is_number(text)) return Node::Kind::number;
  const std::string word = ascii_lower(text.substr(0, 6));
  return word == "true" || word == "false" ? Node::Kind::boolean : Node::Kind::text;
}

/// Whether the quotation that starts `text` ends.
bool is_closed(std::string_view text) {
  const char mark = text.front();
  for (std::size_t i = 1; i < text.size(); ++i) {
    const bool escape = mark == '"' ? text[i] == '\\' : text.substr(i, 2) == "''";
    if (escape) {
      ++i;
    } else if (text[i] == mark) {
      return true;
    }
  }
  return false;
}

/// Replaces the key << by the members of the maps that it gives, where `map` has no such key.
void merge(Node& map, const DocumentBuilder& builder) {
  const auto found = std::ranges::find(map.children, "<<", &Node::key);
  if (found == map.children.end()) return;
  Node given = std::move(*found);
  map.children.erase(found);
  std::unordered_set<std::string> keys;
  for (const Node& member : map.children) keys.insert(member.key);
  for (Node& source :
       given.kind == Node::Kind::list ? std::span(given.children) : std::span(&given, 1)) {
    if (source.kind != Node::Kind::map) {
      builder.fail(source.position, "'<<' merges maps alone; give it an alias such as *defaults");
    }
    for (Node& member : source.children) {
      if (keys.insert(member.key).second) map.children.push_back(std::move(member));
    }
  }
}

class Events final : public YAML::EventHandler {
 public:
  explicit Events(DocumentBuilder& builder) : builder_(builder) {}

  void OnDocumentStart(const YAML::Mark& /*mark*/) override { ++documents_; }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (documents_ > 1 && ++empty_documents_ < 16) return;  // A closing "---" adds nothing.
    check(mark, "?");
    if (builder_.wants_key()) fail(mark, "a key is missing here; put quotes around null or ~");
    remember(anchor, builder_.scalar(Node::Kind::null, {}, mark.pos));
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) fail(mark, "an alias cannot stand inside its own anchor");
    if (builder_.wants_key() && found->second.kind < Node::Kind::list) {
      builder_.charge(found->second, builder_.position(mark.pos));
      return builder_.key(found->second.text, mark.pos);
    }
    builder_.repeat(found->second, mark.pos);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    check(mark, tag);
    const std::string_view rest = from(mark);
    if ((rest.starts_with('"') || rest.starts_with('\'')) && !is_closed(rest)) {
      fail(mark, "this quotation is never closed; add the closing mark");
    }
    if (builder_.wants_key()) {
      Node name;
      name.kind = Node::Kind::text;
      name.text = text;
      remember(anchor, name);
      return builder_.key(text, mark.pos);
    }
    const Node::Kind kind = tag == "?" ? kind_of_plain(text) : Node::Kind::text;
    remember(anchor, builder_.scalar(kind, text, mark.pos));
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::list, mark, tag, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::map, mark, tag, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  [[noreturn]] void fail(const YAML::Mark& mark, const std::string& message) {
    builder_.fail(builder_.position(std::max(mark.pos, 0)), message);
  }

 private:
  [[nodiscard]] std::string_view from(const YAML::Mark& mark) const {
    return builder_.source().substr(std::min<std::size_t>(mark.pos, builder_.source().size()));
  }

  void check(const YAML::Mark& mark, const std::string& tag) {
    if (documents_ > 1) fail(mark, "a second document starts here; keep one in each file");
    if (tag != "?" && tag != "!" && tag != "tag:yaml.org,2002:str") {
      fail(mark, "the tag " + quote(tag) + " is not supported; remove it");
    }
  }

  void open(Node::Kind kind, const YAML::Mark& mark, const std::string& tag,
            YAML::anchor_t anchor) {
    check(mark, tag);
    builder_.open(kind, mark.pos);
    open_anchors_.push_back(anchor);
  }

  void close() {
    Node& node = builder_.close();
    if (node.kind == Node::Kind::map) merge(node, builder_);
    remember(open_anchors_.back(), node);
    open_anchors_.pop_back();
  }

  void remember(YAML::anchor_t anchor, const Node& node) {
    if (anchor == YAML::NullAnchor) return;
    builder_.charge(node, node.position);
    anchors_[anchor] = node;
  }

  DocumentBuilder& builder_;
  std::map<YAML::anchor_t, Node> anchors_;
  std::vector<YAML::anchor_t> open_anchors_;
  int documents_ = 0;
  int empty_documents_ = 0;
};

/// The offset of the first tab that indents a line with content, up to the line of `end`.
std::size_t find_indenting_tab(std::string_view source, std::size_t end) {
  for (std::size_t line = 0; line <= end && line < source.size();) {
    const std::size_t content = source.find_first_not_of(" \t", line);
    if (content == std::string_view::npos) break;
    const std::size_t tab = source.substr(line, content - line).find('\t');
    if (tab != std::string_view::npos && source.find_first_not_of("\r\n#", content) == content) {
      return line + tab;
    }
    line = std::min(source.find('\n', content), source.size()) + 1;
  }
  return std::string_view::npos;
}

std::string likely_fix(std::string_view source, const YAML::Exception& error) {
  const std::string_view rest = source.substr(std::min<std::size_t>(error.mark.pos, source.size()));
  if (rest.starts_with('*') || rest.starts_with('?') || error.msg.starts_with("alias")) {
    return "put quotes around text that starts with * or holds ?";
  }
  if (error.msg.find("escape") != std::string::npos || error.msg.find("hex") != std::string::npos) {
    return "put single quotes around text that holds backslashes";
  }
  return "check the indentation, brackets and quotes up to here";
}

/// yaml-cpp may keep a token for everything between two brackets before it reports the first, so
/// the builder's limit would come gigabytes too late.
void count_bracketed_values(DocumentBuilder& builder) {
  const std::string_view source = builder.source();
  std::size_t values = 0;
  for (std::size_t i = 0; i < source.size(); ++i) {
    values += source[i] == ',' || source[i] == '[' || source[i] == '{' ? 1 : 0;
    if (values <= most_document_values) continue;
    builder.fail(builder.position(i),
                 fmt::format("the file is above the limit of {} values, by its commas and brackets",
                             with_commas(most_document_values)));
  }
}

/// yaml-cpp reads the number of "%YAML 1.2" by the program's locale, and has no use for it.
std::string with_version_as_comment(std::string source) {
  const std::size_t start = source.substr(0, source.find("\n---")).find("%YAML 1.");
  if (start == 0 || (start != std::string::npos && source[start - 1] == '\n')) source[start] = '#';
  return source;
}

}  // namespace

void parse_yaml(DocumentBuilder& builder) {
  count_bracketed_values(builder);
  std::istringstream stream{with_version_as_comment(std::string(builder.source()))};
  Events events(builder);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(events)) {
    }
  } catch (const YAML::Exception& error) {
    const std::size_t tab = find_indenting_tab(builder.source(), error.mark.pos);
    if (tab != std::string_view::npos) {
      builder.fail(builder.position(tab), "YAML cannot be indented with tabs; use spaces");
    }
    const std::string_view source = builder.source();
    const std::string_view read = source.substr(0, source.find('\n', error.mark.pos));
    if (const std::size_t colon = read.find(":\xC2\xA0"); colon != std::string_view::npos) {
      builder.fail(builder.position(colon + 1), "this is a no-break space; type a plain one");
    }
    events.fail(error.mark, "invalid YAML: " + printable(error.msg) + "; " +
                                likely_fix(builder.source(), error));
  }
}

}  // namespace populace
