#include "formats/usd_image_list.hpp"

#include <fstream>

#include <fmt/core.h>

namespace populace::formats {
namespace {

std::string entry(std::string_view name, std::uintmax_t size) {
  return fmt::format("    int64 \"{}\" = {}", name, size);
}

}  // namespace

std::vector<std::string> usd_image_list(const SharedFiles& images) {
  if (images.empty()) return {};
  std::vector<std::string> lines = {"customLayerData = {", "  dictionary imageBytes = {"};
  for (const auto& [name, bytes] : images) lines.push_back(entry(name, bytes.size()));
  lines.insert(lines.end(), {"  }", "}"});
  return lines;
}

std::vector<std::string> broken_usd_images(const std::filesystem::path& file) {
  constexpr std::string_view start = "      int64 \"";
  std::vector<std::string> names;
  std::ifstream text(file, std::ios::binary);
  for (std::string line; std::getline(text, line) && !line.starts_with(')');) {
    if (!line.starts_with(start)) continue;
    if (line.ends_with('\r')) line.pop_back();
    std::string name = line.substr(start.size(), line.rfind('"') - start.size());
    std::error_code absent;
    const std::uintmax_t size = std::filesystem::file_size(file.parent_path() / name, absent);
    if (absent || !line.ends_with(entry(name, size))) names.push_back(std::move(name));
  }
  return names;
}

}  // namespace populace::formats
