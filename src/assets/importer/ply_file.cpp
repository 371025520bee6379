#include "assets/importer/ply_file.hpp"

#include <array>
#include <bit>
#include <stdexcept>

#include <fmt/core.h>

#include "assets/words.hpp"
#include "core/text.hpp"

namespace populace::imported::ply {
namespace {

Column column_of_type(std::string_view name) {
  struct Type {
    std::string_view name;
    std::string_view other_name;
    std::size_t size;
  };
  constexpr std::array<Type, 8> types = {{{"char", "int8", 1},
                                          {"uchar", "uint8", 1},
                                          {"short", "int16", 2},
                                          {"ushort", "uint16", 2},
                                          {"int", "int32", 4},
                                          {"uint", "uint32", 4},
                                          {"float", "float32", 4},
                                          {"double", "float64", 8}}};
  for (const Type& type : types) {
    if (name != type.name && name != type.other_name) continue;
    Column column;
    column.is_real = type.other_name.starts_with("float");
    column.is_signed = type.other_name.starts_with("int");
    column.value_size = type.size;
    return column;
  }
  refuse(fmt::format("{} is not a type", quote(name)));
}

class Parser {
 public:
  explicit Parser(std::string_view bytes) : rest_(without_byte_order_mark(bytes)) {}

  File read() {
    read_header();
    for (Element& element : file_.elements) {
      for (std::uint32_t row = 0; row < element.rows && !element.columns.empty(); ++row)
        read_row(element, row);
    }
    if (is_text_ && !trimmed(rest_).empty()) refuse("it holds more than its header states");
    return std::move(file_);
  }

 private:
  void read_header() {
    if (ascii_lower(trimmed(take_line(rest_))) != "ply")
      throw std::runtime_error("this is not a PLY file");
    std::string_view format;
    while (true) {
      if (rest_.empty()) refuse("it has no 'end_header'");
      std::string_view line = take_line(rest_);
      const std::string_view keyword = take_word(line);
      if (keyword == "end_header") break;
      if (keyword == "format") {
        format = take_word(line);
      } else if (keyword == "element") {
        declare_element(line);
      } else if (keyword == "property") {
        declare_property(line);
      } else if (keyword == "comment") {
        if (take_word(line) == "TextureFile") file_.texture = trimmed(line);
      } else if (keyword != "obj_info" && !keyword.empty()) {
        refuse(fmt::format("{} does not belong in its header", quote(keyword)));
      }
    }
    is_text_ = format == "ascii";
    is_big_endian_ = format == "binary_big_endian";
    if (!is_text_ && !is_big_endian_ && format != "binary_little_endian") {
      refuse(fmt::format("{} is not a format", quote(format)));
    }
  }

  void declare_element(std::string_view line) {
    const std::string_view name = take_word(line);
    const auto rows = to_number<std::uint32_t>(take_word(line));
    if (!rows) refuse(fmt::format("element {} has no count", quote(name)));
    file_.elements.push_back({ascii_lower(name), *rows, {}});
  }

  void declare_property(std::string_view line) {
    if (file_.elements.empty()) refuse("a property comes before any element");
    const std::string_view first = take_word(line);
    const std::size_t count_size = first == "list" ? column_of_type(take_word(line)).value_size : 0;
    Column column = column_of_type(first == "list" ? take_word(line) : first);
    column.count_size = count_size;
    column.name = ascii_lower(take_word(line));
    file_.elements.back().columns.push_back(std::move(column));
  }

  std::optional<std::uint64_t> take_bits(std::size_t size) {
    if (rest_.size() < size) return std::nullopt;
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < size; ++i) {
      bits = bits << 8U | static_cast<unsigned char>(rest_[is_big_endian_ ? i : size - 1 - i]);
    }
    rest_.remove_prefix(size);
    return bits;
  }

  std::optional<double> take_value(const Column& column) {
    if (is_text_) return to_number<double>(word_ = take_word(rest_));
    const auto bits = take_bits(column.value_size);
    if (!bits) return std::nullopt;
    if (column.value_size == sizeof(double)) return std::bit_cast<double>(*bits);
    if (column.is_real) return std::bit_cast<float>(static_cast<std::uint32_t>(*bits));
    const std::uint64_t range = std::uint64_t{1} << (8 * column.value_size);
    const bool negative = column.is_signed && *bits >= range / 2;
    return static_cast<double>(*bits) - static_cast<double>(negative ? range : 0);
  }

  void read_row(Element& element, std::uint32_t row) {
    const auto present = [&](const auto& number) {
      if (number) return *number;
      const std::string found = word_.empty() ? "" : " at " + quote(word_);
      refuse(fmt::format("{} {} of {} lacks a number{}{}", printable(element.name), row + 1,
                         element.rows, found, advice_on_number(word_)));
    };
    for (Column& column : element.columns) {
      std::uint64_t count = 1;
      if (column.count_size > 0) {
        count = present(is_text_ ? to_number<std::uint64_t>(word_ = take_word(rest_))
                                 : take_bits(column.count_size));
        column.counts.push_back(count);
      }
      for (std::uint64_t i = 0; i < count; ++i)
        column.values.push_back(present(take_value(column)));
    }
  }

  std::string_view rest_;
  std::string_view word_;  ///< The last that was read as a number.
  bool is_text_ = false;
  bool is_big_endian_ = false;
  File file_;
};

}  // namespace

void refuse(const std::string& fault) {
  throw std::runtime_error("the PLY file is damaged or cut short: " + fault);
}

File parse(std::string_view bytes) { return Parser(bytes).read(); }

}  // namespace populace::imported::ply
