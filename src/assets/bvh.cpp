#include "assets/bvh.hpp"

#include <fmt/core.h>

#include "assets/limits.hpp"
#include "assets/words.hpp"
#include "core/text.hpp"
#include "populace/error.hpp"

namespace populace {
namespace {

constexpr std::array<std::string_view, 6> channel_names = {"xposition", "yposition", "zposition",
                                                           "xrotation", "yrotation", "zrotation"};

class BvhParser {
 public:
  BvhParser(std::string_view text, const std::string& file)
      : text_(without_byte_order_mark(text)), rest_(text_), file_(file) {}

  Bvh parse() {
    if (ascii_lower(next()) != "hierarchy") {
      fail(fmt::format("expected HIERARCHY, found {}; save the motion as BVH, in UTF-8", shown()));
    }
    read_hierarchy();
    expect("Frames");
    skip_colon();
    const auto frames = to_number<std::size_t>(next());
    if (frames.value_or(0) == 0) fail("expected a number of frames from 1 up, found " + shown());
    if (*frames > most_bvh_frames) {
      fail(fmt::format("there are more than {} frames; export a shorter stretch",
                       with_commas(most_bvh_frames)));
    }
    bvh_.frames = *frames;
    const std::string_view count = word_;
    expect("Frame");
    expect("Time");
    skip_colon();
    bvh_.frame_time = number("the seconds between frames");
    if (bvh_.frames > 1 && bvh_.frame_time < 1e-6) {
      fail(fmt::format("the frame time is {}; give one in seconds, such as 0.0333", shown()));
    }
    read_frames(count);
    return std::move(bvh_);
  }

 private:
  /// Braces and colons are words, with or without spaces around them.
  std::string_view next() {
    while (!rest_.empty() && is_blank(rest_.front())) rest_.remove_prefix(1);
    const auto is_mark = [](char letter) {
      return letter == '{' || letter == '}' || letter == ':';
    };
    std::size_t size = std::min<std::size_t>(rest_.size(), 1);
    while (size < rest_.size() && !is_mark(rest_[0]) && !is_mark(rest_[size]) &&
           !is_blank(rest_[size])) {
      ++size;
    }
    word_ = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return word_;
  }

  [[nodiscard]] std::string shown() const {
    return word_.empty() ? "the end of the file" : quote(word_);
  }

  /// At the word that was read last.
  [[noreturn]] void fail(const std::string& message) const {
    Location where{file_, 1, 1};
    const std::string_view before = text_.substr(0, word_.data() - text_.data());
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (before[i] == '\n' || (before[i] == '\r' && !before.substr(i).starts_with("\r\n"))) {
        ++where.line;
        where.column = 1;
      } else if ((static_cast<unsigned char>(before[i]) & 0xC0U) != 0x80) {
        ++where.column;
      }
    }
    throw InputError(where, message);
  }

  void expect(std::string_view keyword) {
    if (ascii_lower(next()) != ascii_lower(keyword)) {
      fail(fmt::format("expected '{}', found {}", keyword, shown()));
    }
  }

  void skip_colon() {
    const std::string_view before = rest_;
    if (next() != ":") rest_ = before;
  }

  [[nodiscard]] double as_number(std::string_view what) const {
    const auto value = to_number<double>(word_);
    if (value && std::abs(*value) <= largest_coordinate) return *value;
    fail(fmt::format("expected {}, found {}{}", what, shown(), advice_on_number(word_)));
  }

  double number(std::string_view what) {
    next();
    return as_number(what);
  }

  /// Reads up to and with the word MOTION.
  void read_hierarchy() {
    int open = -1;
    while (true) {
      const std::string keyword = ascii_lower(next());
      if (open < 0) {
        if (keyword == "motion" && !bvh_.joints.empty()) return;
        if (keyword != "root") {
          fail(fmt::format("expected {}, found {}",
                           bvh_.joints.empty() ? "ROOT" : "MOTION after the last '}'", shown()));
        }
        open = open_joint(open, true);
      } else if (keyword == "joint" || keyword == "end") {
        open = open_joint(open, keyword == "joint");
      } else if (keyword == "offset") {
        for (int i = 0; i < 3; ++i) bvh_.joints[open].offset[i] = number("a number of the OFFSET");
      } else if (keyword == "channels") {
        read_channels(open);
      } else if (keyword == "}") {
        open = bvh_.joints[open].parent;
      } else {
        fail("expected OFFSET, CHANNELS, JOINT, End Site or '}', found " + shown());
      }
    }
  }

  int open_joint(int parent, bool is_named) {
    if (bvh_.joints.size() == most_bvh_joints) {
      fail(fmt::format("there are more than {} joints; export the body's alone",
                       with_commas(most_bvh_joints)));
    }
    // A name may hold spaces and colons.
    const std::string_view name = rest_.substr(0, rest_.find_first_of("{\r\n"));
    rest_.remove_prefix(name.size());
    if (is_named && trimmed(name).empty()) fail("this joint has no name; give it one");
    expect("{");
    bvh_.joints.push_back({is_named ? valid_utf8(trimmed(name)) : "", parent});
    return static_cast<int>(bvh_.joints.size()) - 1;
  }

  void read_channels(int joint) {
    std::vector<Bvh::Channel>& channels = bvh_.joints[joint].channels;
    if (!channels.empty() || joint + 1 != std::ssize(bvh_.joints)) {
      fail("CHANNELS must come once in a joint, before its children");
    }
    const auto count = to_number<std::size_t>(next());
    if (!count || *count > channel_names.size()) {
      fail(
          fmt::format("expected from 0 to 6 channels, found {}; export it without scale", shown()));
    }
    while (channels.size() < *count) {
      const std::size_t kind =
          std::ranges::find(channel_names, ascii_lower(next())) - channel_names.begin();
      if (kind == channel_names.size()) {
        fail("expected a channel such as Xposition or Zrotation, found " + shown());
      }
      channels.push_back({kind >= 3, static_cast<std::uint8_t>(kind % 3)});
    }
    width_ += *count;
  }

  void read_frame(std::string_view line) {
    const std::string_view start = line.substr(0, 1);
    std::size_t found = 0;
    for (; !line.empty(); ++found) {
      word_ = take_word(line);
      if (found < width_) bvh_.values.push_back(as_number("a number"));
    }
    if (found == width_) return;
    word_ = start;
    fail(fmt::format("this frame has {}, but the joints have {}; export the file again",
                     counted(found, "number"), counted(width_, "channel")));
  }

  void read_frames(std::string_view count) {
    bvh_.values.reserve(std::min(bvh_.frames * width_, rest_.size() / 2));
    std::size_t rows = 0;
    while (!rest_.empty()) {
      const std::string_view line = trimmed(take_line(rest_));
      if (!line.empty() && ++rows <= bvh_.frames) read_frame(line);
    }
    if (rows == bvh_.frames) return;
    word_ = count;
    fail(fmt::format("the file promises {} but holds {}; correct the number, or export it again",
                     counted(bvh_.frames, "frame"), with_commas(rows)));
  }

  std::string_view text_;
  std::string_view rest_;
  std::string_view word_;
  const std::string& file_;
  Bvh bvh_;
  std::size_t width_ = 0;
};

}  // namespace

Bvh parse_bvh(std::string_view text, const std::string& file) {
  return BvhParser(text, file).parse();
}

}  // namespace populace
