#include "cli/command.hpp"

#include <charconv>

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/to_number.hpp"

namespace populace::cli {

std::vector<std::string> Arguments::all(std::string_view name) const {
  const auto found = values.find(name);
  return found == values.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Arguments::text(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  return all(name).back();
}

std::optional<std::uint64_t> Arguments::whole(std::string_view name, std::uint64_t min,
                                              std::uint64_t max) const {
  if (!has(name)) return std::nullopt;
  return parse_whole(name, *text(name), min, max);
}

std::optional<double> Arguments::number(std::string_view name, double min, double max) const {
  if (!has(name)) return std::nullopt;
  const std::optional<double> value = to_number<double>(*text(name));
  if (value && *value >= min && *value <= max) return value;
  throw InputError(fmt::format("{}: expected a number from {} to {}, found {}", name, min, max,
                               quote(*text(name))));
}

std::uint64_t parse_whole(std::string_view option, std::string_view text, std::uint64_t min,
                          std::uint64_t max) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || value < min || value > max) {
    throw InputError(fmt::format("{}: expected a whole number from {} to {}, found {}", option, min,
                                 max, quote(text)));
  }
  return value;
}

Option assets_option() {
  return {"--assets", "DIR", "A folder of MPFB's or MakeHuman's assets. May be repeated",
          Option::Use::repeated};
}

std::vector<std::filesystem::path> read_asset_folders(const Arguments& arguments) {
  const std::vector<std::string> names = arguments.all("--assets");
  return {names.begin(), names.end()};
}

Option threads_option() {
  return {"--threads", "N", "Default one for each core. No result depends on it"};
}

unsigned read_threads(const Arguments& arguments) {
  constexpr std::uint64_t most_threads = 1024;
  return static_cast<unsigned>(arguments.whole("--threads", 1, most_threads).value_or(0));
}

void print_warnings(const Warnings& warnings) {
  for (const std::string& warning : warnings) fmt::print(stderr, "warning: {}\n", warning);
}

}  // namespace populace::cli
