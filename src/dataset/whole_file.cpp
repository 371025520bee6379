#include "dataset/whole_file.hpp"

#include <cstring>
#include <fstream>

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <sys/stat.h>
#include <unistd.h>

#include "core/descriptor.hpp"
#include "formats/plain_text.hpp"

namespace populace::dataset {
namespace {

class OpenFile {
 public:
  explicit OpenFile(const std::filesystem::path& path) {
    descriptor_.reset(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status {};
    exists_ = fstat(descriptor_.number, &status) == 0 && S_ISREG(status.st_mode);
    size_ = status.st_size;
  }

  [[nodiscard]] bool exists() const { return exists_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// Fewer where the file ends.
  [[nodiscard]] std::string bytes(std::uint64_t offset, std::size_t count) const {
    std::string found(count, '\0');
    found.resize(std::max<ssize_t>(pread(descriptor_.number, found.data(), count, offset), 0));
    return found;
  }

  [[nodiscard]] bool ends_with(std::string_view end) const {
    return size_ >= end.size() && bytes(size_ - end.size(), end.size()) == end;
  }

  /// Little-endian. 0 beyond the end.
  [[nodiscard]] std::uint64_t number(std::uint64_t offset, std::size_t width) const {
    std::uint64_t value = 0;
    const std::string found = bytes(offset, width);
    if (found.size() == width) std::memcpy(&value, found.data(), width);
    return value;
  }

 private:
  Descriptor descriptor_;
  bool exists_ = false;
  std::uint64_t size_ = 0;
};

/// In an OpenEXR file of scan lines, the header is followed by the offset of each block, and a
/// block starts with its line and its size.
bool ends_with_last_block(const OpenFile& file) {
  const std::string start = file.bytes(0, 4096);
  std::size_t at = 8;
  while (at < start.size() && start[at] != '\0') {
    // An attribute: its name, its type, its size and its value.
    for (int text = 0; text < 2; ++text) at = std::min(start.find('\0', at), start.size()) + 1;
    at += 4 + file.number(at, 4);
  }
  const std::uint64_t first_block = file.number(at + 1, 8);
  const std::uint64_t last_block = file.number(first_block - 8, 8);
  return first_block > at && last_block + 8 + file.number(last_block + 4, 4) == file.size();
}

/// For a file that another program has laid out anew.
bool is_json(const std::filesystem::path& path) {
  return nlohmann::json::accept(std::ifstream(path, std::ios::binary));
}

bool has_its_end(const OpenFile& file, const std::filesystem::path& path) {
  const std::filesystem::path extension = path.extension();
  // Ours indent all but the last brace.
  const auto is_closed = [&] { return file.ends_with("\n}\n") || file.ends_with("\n}\r\n"); };
  // The parser would stop at the zeros that a loss of power can leave.
  if (extension == ".json") return is_closed() || (!file.ends_with({"\0", 1}) && is_json(path));
  if (extension == ".usda") return is_closed();
  if (extension == ".png") return file.ends_with("IEND\xAE\x42\x60\x82");
  if (extension == ".jpg") return file.ends_with("\xFF\xD9");
  if (extension == ".glb") return file.size() > 0 && file.number(8, 4) == file.size();
  if (extension == ".exr") return ends_with_last_block(file);
  if (extension == ".txt") return file.size() == 0 || file.ends_with("\n");
  return file.size() > 0;
}

/// Python's JSON, YOLO's loaders and OpenUSD all take a mark for part of the text.
bool allows_byte_order_mark(const std::filesystem::path& path) {
  return path.extension() == ".yaml" ||
         (path.extension() == ".json" && path.filename() != "coco.json");
}

}  // namespace

bool is_text(const std::filesystem::path& path) {
  const std::filesystem::path extension = path.extension();
  return extension == ".json" || extension == ".txt" || extension == ".usda" ||
         extension == ".yaml";
}

std::string_view flaw_of(const std::filesystem::path& path) {
  const OpenFile file(path);
  if (!file.exists()) return "is missing";
  if (is_text(path) && !allows_byte_order_mark(path) &&
      file.bytes(0, formats::byte_order_mark.size()) == formats::byte_order_mark) {
    return "starts with a byte-order mark, which its readers do not expect";
  }
  return has_its_end(file, path) ? "" : "is not whole";
}

}  // namespace populace::dataset
