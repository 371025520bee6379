#include "formats/quick_json.hpp"

#include <fmt/core.h>

#include "core/files.hpp"
#include "core/text.hpp"
#include "formats/plain_text.hpp"

namespace populace::formats {

template <typename Value>
Value QuickJson::as(const char* expected) const {
  Value result{};
  if (value_.get(result) != simdjson::SUCCESS) fail(expected);
  return result;
}

std::optional<QuickJson> QuickJson::find(std::string_view key) const {
  simdjson::dom::element member;
  if (as<simdjson::dom::object>("a map")[key].get(member) != simdjson::SUCCESS) return std::nullopt;
  return QuickJson(member, *file_, key);
}

QuickJson QuickJson::operator[](std::string_view key) const {
  const std::optional<QuickJson> member = find(key);
  if (!member) fail("a map with " + quote(key));
  return *member;
}

std::vector<QuickJson> QuickJson::items(std::optional<std::size_t> count) const {
  const auto list = as<simdjson::dom::array>("a list");
  if (count && list.size() != *count) fail(fmt::format("a list of {}", *count));
  std::vector<QuickJson> result;
  result.reserve(list.size());
  for (const simdjson::dom::element item : list) result.emplace_back(item, *file_, key_);
  return result;
}

std::vector<QuickJson> QuickJson::any_items(std::string_view key) const {
  const std::optional<QuickJson> list = find(key);
  return list ? list->items() : std::vector<QuickJson>();
}

std::vector<std::pair<std::string_view, QuickJson>> QuickJson::members() const {
  std::vector<std::pair<std::string_view, QuickJson>> result;
  for (const auto [key, member] : as<simdjson::dom::object>("a map")) {
    result.emplace_back(key, QuickJson(member, *file_, key));
  }
  return result;
}

std::string_view QuickJson::text() const { return as<std::string_view>("text"); }

double QuickJson::number() const { return as<double>("a number"); }

std::uint64_t QuickJson::whole() const { return as<std::uint64_t>("a whole number"); }

std::uint32_t QuickJson::count(std::uint32_t most) const {
  const std::uint64_t value = whole();
  if (value > most) fail(fmt::format("at most {}", most));
  return static_cast<std::uint32_t>(value);
}

void QuickJson::fail(const std::string& expected) const {
  throw InputError({*file_}, fmt::format("{}: expected {}, found {}", key_, expected,
                                         quote(simdjson::minify(value_))));
}

QuickJsonFile::QuickJsonFile(const std::filesystem::path& file) : file_(file.string()) {
  std::string bytes = read_file(file, simdjson::SIMDJSON_MAXSIZE_BYTES);
  if (bytes.starts_with(byte_order_mark)) bytes.erase(0, byte_order_mark.size());
  if (const simdjson::error_code error = parser_.parse(bytes).get(root_)) {
    throw InputError({file_}, fmt::format("the JSON is damaged or cut short: {}",
                                          simdjson::error_message(error)));
  }
}

QuickJson QuickJsonFile::root(const Format& format) const {
  const QuickJson top = root();
  if (top["format"].text() != format.name) top["format"].fail(quote(format.name));
  if (top["version"].whole() > format.version) {
    throw InputError({file_}, "this was made by a newer Populace; upgrade to read it");
  }
  return top;
}

}  // namespace populace::formats
