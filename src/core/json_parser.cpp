#include <nlohmann/json.hpp>

#include "core/document_builder.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

using Json = nlohmann::json;

/// nlohmann's events carry no positions. They come once for each token, in order, and only after
/// the token has been checked, so stepping over the source beside them finds each one.
class Events final : public nlohmann::json_sax<Json> {
 public:
  explicit Events(DocumentBuilder& builder) : builder_(builder), source_(builder.source()) {}

  bool null() override { return bare(Node::Kind::null); }
  bool boolean(bool /*value*/) override { return bare(Node::Kind::boolean); }
  bool number_integer(number_integer_t /*value*/) override { return bare(Node::Kind::number); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return bare(Node::Kind::number); }
  bool number_float(number_float_t /*value*/, const string_t& /*digits*/) override {
    return bare(Node::Kind::number);
  }
  bool binary(binary_t& /*value*/) override { return false; }
  bool string(string_t& text) override {
    builder_.scalar(Node::Kind::text, text, skip_string());
    return true;
  }
  bool key(string_t& name) override {
    builder_.key(name, skip_string());
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(Node::Kind::map); }
  bool start_array(std::size_t /*size*/) override { return open(Node::Kind::list); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const Json::exception& error) override {
    // Keep the cause alone of "[id] parse error at line 1, column 2: syntax error ... - cause".
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash == std::string_view::npos ? cause.find("] ") + 2 : dash + 3);
    const std::size_t offset = std::max<std::size_t>(bytes_read, 1) - 1;
    builder_.fail(builder_.position(offset),
                  "invalid JSON: " + printable(cause.substr(0, 200)) + likely_fix(offset));
  }

 private:
  [[nodiscard]] std::string likely_fix(std::size_t offset) const {
    if (offset >= source_.size()) return {};
    const char letter = source_[offset];
    if (letter == '/' || letter == '#') return "; JSON has no comments, so remove this one";
    const std::size_t comma = source_.find_last_not_of("0123456789", offset);
    if (comma < offset && source_[comma] == ',') return "; write numbers with a decimal point";
    const std::size_t before = source_.substr(0, offset).find_last_not_of(" \t\r\n");
    const bool follows_comma = before != std::string_view::npos && source_[before] == ',';
    return follows_comma && (letter == '}' || letter == ']') ? "; remove the comma before it" : "";
  }

  std::size_t next_token() { return offset_ = source_.find_first_not_of(" \t\r\n,:", offset_); }

  /// Returns where the string starts.
  std::size_t skip_string() {
    const std::size_t start = next_token();
    for (++offset_; source_[offset_] != '"'; ++offset_) {
      if (source_[offset_] == '\\') ++offset_;
    }
    ++offset_;
    return start;
  }

  bool bare(Node::Kind kind) {
    const std::size_t start = next_token();
    offset_ = std::min(source_.find_first_of(" \t\r\n,]}", start), source_.size());
    builder_.scalar(kind, std::string(source_.substr(start, offset_ - start)), start);
    return true;
  }

  bool open(Node::Kind kind) {
    builder_.open(kind, next_token());
    ++offset_;
    return true;
  }

  bool close() {
    offset_ = next_token() + 1;
    builder_.close();
    return true;
  }

  DocumentBuilder& builder_;
  std::string_view source_;
  std::size_t offset_ = 0;
};

}  // namespace

void parse_json(DocumentBuilder& builder) {
  Events events(builder);
  Json::sax_parse(builder.source(), &events);
}

}  // namespace populace
