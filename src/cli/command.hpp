#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "populace/error.hpp"

// Commands are plain data, so that only command_line.cpp pays for the parser's header.
namespace populace::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;

struct Option {
  enum class Use { optional, required, repeated };

  std::string names;       ///< "--seed" or "-o,--output", or "SCENE" for a positional argument.
  std::string value_name;  ///< Such as "N". Empty for a flag and for a positional argument.
  std::string help;
  Use use = Use::optional;
  /// The values that a shell offers. By default those of a `value_name` such as "glb|usd".
  std::vector<std::string_view> words{};
};

/// What the user typed, by each option's last name.
struct Arguments {
  std::map<std::string, std::vector<std::string>, std::less<>> values;

  [[nodiscard]] bool has(std::string_view name) const { return values.contains(name); }
  [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  [[nodiscard]] std::optional<std::uint64_t> whole(std::string_view name, std::uint64_t min,
                                                   std::uint64_t max) const;
  [[nodiscard]] std::optional<double> number(std::string_view name, double min, double max) const;
};

struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Option> options;
  std::function<int(const Arguments&)> run;  ///< Returns the exit status.
};

/// Reads decimal digits alone. Throws InputError, naming `option`.
std::uint64_t parse_whole(std::string_view option, std::string_view text, std::uint64_t min,
                          std::uint64_t max);

Option assets_option();
std::vector<std::filesystem::path> read_asset_folders(const Arguments& arguments);

Option threads_option();
/// 0 when the option is not given.
unsigned read_threads(const Arguments& arguments);

/// To standard error.
void print_warnings(const Warnings& warnings);

/// Parses the command line and runs the command that it names. Returns the exit status.
int dispatch(const std::vector<Command>& commands, int argument_count,
             const char* const* arguments);

}  // namespace populace::cli
