#include "assets/obj_parser.hpp"

#include <map>
#include <utility>

#include <fmt/core.h>

#include "assets/limits.hpp"
#include "assets/mesh_builder.hpp"
#include "assets/words.hpp"
#include "core/srgb.hpp"
#include "core/text.hpp"

namespace populace::obj {
namespace {

/// Points, lines, smoothing, display settings and the details of free-form surfaces.
constexpr auto ignored_statements = std::to_array<std::string_view>(
    {"s",     "l",        "p",        "vp",     "vc",     "vw",         "mg",        "lod",
     "bevel", "c_interp", "d_interp", "maplib", "usemap", "shadow_obj", "trace_obj", "ctech",
     "stech", "cstype",   "deg",      "bmat",   "step",   "curv",       "curv2",     "parm",
     "trim",  "hole",     "scrv",     "sp",     "con",    "end"});

constexpr std::array<std::string_view, 3> list_names = {"vertex", "texture coordinate", "normal"};

class Parser {
 public:
  explicit Parser(const MeshSource& source) : source_(source), limits_(source) {}

  File read(std::string_view text) {
    std::string joined;
    while (!text.empty()) {
      ++line_;
      std::string_view line = trimmed(take_line(text));
      if (line.starts_with('#')) continue;
      const bool continues = line.ends_with('\\');
      if (continues) line.remove_suffix(1);
      if (continues || !joined.empty()) line = joined.append(line).append(" ");
      if (continues && !text.empty()) continue;
      read_statement(line);
      joined.clear();
    }
    check_indices();
    if (!file_.colors.empty()) file_.colors.resize(file_.positions.size(), white);
    return std::move(file_);
  }

 private:
  static constexpr std::array<float, 4> white = {1, 1, 1, 1};

  struct Highest {
    std::int64_t index = 0;  ///< From 1.
    std::uint32_t line = 0;
  };

  [[noreturn]] void fail(const std::string& message) const {
    throw InputError(Location{source_.path.string(), line_, 1}, message);
  }

  void read_statement(std::string_view rest) {
    const std::string_view word = take_word(rest);
    const std::string keyword = ascii_lower(word);
    // Names may hold a '#', but after numbers it starts a comment.
    const std::string_view numbers = rest.substr(0, rest.find('#'));
    if (keyword == "v") {
      read_position(numbers);
    } else if (keyword == "f" || keyword == "fo") {
      read_face(numbers);
    } else if (keyword == "vt") {
      read_numbers(numbers, 1);
      file_.texture_coordinates.push_back({single(0), 1 - (values_.size() > 1 ? single(1) : 0)});
    } else if (keyword == "vn") {
      read_numbers(numbers, 3);
      file_.normals.push_back({single(0), single(1), single(2)});
    } else if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
      select(keyword, trimmed(rest));
    } else if (keyword == "mtllib") {
      file_.libraries.emplace_back(trimmed(rest));
    } else if (keyword == "surf") {
      if (!std::exchange(has_surfaces_, true)) source_.warn("free-form surfaces are left out");
    } else if (!keyword.empty() && std::ranges::count(ignored_statements, keyword) == 0) {
      fail(fmt::format("{} is not an OBJ statement; this may not be an OBJ file in UTF-8",
                       quote(word)));
    }
  }

  [[nodiscard]] float single(std::size_t index) const { return static_cast<float>(values_[index]); }

  void read_numbers(std::string_view text, std::size_t least) {
    values_.clear();
    for (auto word = take_word(text); !word.empty(); word = take_word(text)) {
      const auto value = to_number<double>(word);
      if (!value || !std::isfinite(*value)) {
        fail(fmt::format("expected a finite number such as -1.5, found {}{}", quote(word),
                         advice_on_number(word)));
      }
      values_.push_back(*value);
    }
    if (values_.size() < least) {
      fail(fmt::format("expected {} numbers, found {}", least, values_.size()));
    }
  }

  void read_position(std::string_view text) {
    read_numbers(text, 3);
    if (values_.size() >= 6) {
      const double full = std::max({values_[3], values_[4], values_[5]}) > 1.5 ? 255 : 1;
      file_.colors.resize(file_.positions.size(), white);
      std::array<float, 4>& color = file_.colors.emplace_back(white);
      for (int i = 0; i < 3; ++i)
        color[i] = static_cast<float>(linear_from_srgb(values_[3 + i] / full));
    }
    file_.positions.emplace_back(values_[0], values_[1], values_[2]);
  }

  [[nodiscard]] std::int64_t list_size(std::size_t list) const {
    return std::array{std::ssize(file_.positions), std::ssize(file_.texture_coordinates),
                      std::ssize(file_.normals)}[list];
  }

  Corner read_corner(std::string_view word) {
    Corner corner = {absent, absent, absent};
    std::string_view rest = word;
    for (std::size_t list = 0; list == 0 || !rest.empty(); ++list) {
      const std::string_view digits = rest.substr(0, rest.find('/'));
      rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
      if (digits.empty() && list > 0) continue;
      const auto stated = to_number<std::int64_t>(digits);
      if (!stated || list > 2)
        fail(fmt::format("expected a corner such as 4/1/2, found {}", quote(word)));
      const std::int64_t index = *stated < 0 ? list_size(list) + 1 + *stated : *stated;
      if (index < 1) refuse_index(list, *stated);
      if (index > highest_[list].index) highest_[list] = {index, line_};
      corner[list] = index - 1;
    }
    return corner;
  }

  [[noreturn]] void refuse_index(std::size_t list, std::int64_t index) const {
    fail(fmt::format("a face uses {} {}, but there are {}, counted from 1", list_names[list], index,
                     list_size(list)));
  }

  /// A face may come before its vertices, so this waits for the end.
  void check_indices() {
    for (std::size_t list = 0; list < highest_.size(); ++list) {
      line_ = highest_[list].line;
      if (highest_[list].index > list_size(list)) refuse_index(list, highest_[list].index);
    }
  }

  void read_face(std::string_view text) {
    if (!part_) {
      const auto [entry, is_new] =
          parts_.try_emplace({object_, group_, material_}, file_.parts.size());
      if (is_new) file_.parts.push_back({object_, group_, material_, {}, {}});
      part_ = entry->second;
    }
    Faces& faces = file_.parts[*part_];
    std::uint32_t size = 0;
    for (auto word = take_word(text); !word.empty(); word = take_word(text), ++size) {
      faces.corners.push_back(read_corner(word));
    }
    if (size < 3 || size > most_face_corners) {
      fail(fmt::format("a face needs from 3 to {} corners, found {}",
                       with_commas(most_face_corners), size));
    }
    faces.sizes.push_back(size);
    group_has_faces_ = true;
    limits_.check_size(triangles_ += size - 2, file_.parts.size());
  }

  void select(const std::string& keyword, std::string_view name) {
    const auto [entry, is_new] = name_indices_.try_emplace(std::string(name), file_.names.size());
    if (is_new) file_.names.emplace_back(name);
    if (keyword == "usemtl") {
      material_ = entry->second;
    } else if (keyword == "g") {
      group_ = entry->second;
      group_has_faces_ = false;
    } else {
      object_ = entry->second;
      if (group_has_faces_) group_ = 0;  // It belonged to the last object.
    }
    part_.reset();
  }

  const MeshSource& source_;
  const MeshBuilder limits_;
  File file_;
  std::uint32_t line_ = 0;
  std::uint64_t triangles_ = 0;
  std::vector<double> values_;
  std::array<Highest, 3> highest_;
  std::map<std::string, std::size_t> name_indices_ = {{"", 0}};
  std::map<std::array<std::size_t, 3>, std::size_t> parts_;
  std::optional<std::size_t> part_;
  std::size_t object_ = 0;
  std::size_t group_ = 0;
  std::size_t material_ = 0;
  bool group_has_faces_ = false;
  bool has_surfaces_ = false;
};

}  // namespace

File parse(const MeshSource& source, std::string_view text) {
  return Parser(source).read(without_byte_order_mark(text));
}

}  // namespace populace::obj
