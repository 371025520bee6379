#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <simdjson.h>

#include "formats/versions.hpp"
#include "populace/error.hpp"

// Reads the JSON that a run writes for each frame, which comes by the gigabyte. What people write
// goes through core/document.hpp, which is far slower but knows lines and columns.
namespace populace::formats {

/// A value of a QuickJsonFile, which must outlive it. Every failure is an InputError.
class QuickJson {
 public:
  QuickJson(simdjson::dom::element value, const std::string& file, std::string_view key)
      : value_(value), file_(&file), key_(key) {}

  /// `key` must outlive the result.
  [[nodiscard]] std::optional<QuickJson> find(std::string_view key) const;
  QuickJson operator[](std::string_view key) const;
  [[nodiscard]] std::vector<QuickJson> items(std::optional<std::size_t> count = {}) const;
  /// Those of a member that may be absent.
  [[nodiscard]] std::vector<QuickJson> any_items(std::string_view key) const;
  [[nodiscard]] std::vector<std::pair<std::string_view, QuickJson>> members() const;

  [[nodiscard]] bool is_null() const { return value_.is_null(); }
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] std::uint64_t whole() const;
  [[nodiscard]] std::uint32_t count(std::uint32_t most = UINT32_MAX) const;
  template <std::size_t size>
  [[nodiscard]] std::array<double, size> numbers() const {
    const std::vector<QuickJson> list = items(size);
    std::array<double, size> result{};
    for (std::size_t i = 0; i < size; ++i) result[i] = list[i].number();
    return result;
  }

  [[noreturn]] void fail(const std::string& expected) const;

 private:
  template <typename Value>
  Value as(const char* expected) const;

  simdjson::dom::element value_;
  const std::string* file_;
  std::string_view key_;
};

class QuickJsonFile {
 public:
  /// Throws InputError.
  explicit QuickJsonFile(const std::filesystem::path& file);

  [[nodiscard]] QuickJson root() const { return {root_, file_, "the file"}; }
  /// Throws InputError for a file of another format, or of a later version.
  [[nodiscard]] QuickJson root(const Format& format) const;

 private:
  std::string file_;
  simdjson::dom::parser parser_;
  simdjson::dom::element root_;
};

}  // namespace populace::formats
