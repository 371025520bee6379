#include "cli/completion.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "core/text.hpp"

namespace populace::embedded {
std::string_view bash_completion();
std::string_view zsh_completion();
std::string_view fish_completion();
}  // namespace populace::embedded

namespace populace::cli {
namespace {

void offer(std::string_view begun, std::string_view word, std::string_view help = "") {
  if (word.starts_with(begun)) fmt::print("{}\t{}\n", word, help);
}

void offer_values(std::string_view begun, const Option& option, std::size_t start = 0) {
  // In a list, only the item after the last comma is completed.
  const std::string earlier(begun.substr(0, std::max(start, begun.rfind(',') + 1)));
  for (const std::string_view word : option.words) offer(begun, earlier + std::string(word));
  std::string choices = option.value_name;
  if (choices.find('|') == std::string::npos || choices != ascii_lower(choices)) return;
  std::ranges::replace(choices, '|', ',');
  for (const std::string& word : split_list(choices)) offer(begun, earlier + word);
}

void offer_arguments(const Command& command, std::string_view before, std::string_view begun) {
  for (const Option& option : command.options) {
    const std::vector<std::string> names = split_list(option.names);
    if (!option.value_name.empty() && std::ranges::count(names, before) > 0) {
      offer_values(begun, option);
      return;
    }
    if (begun.starts_with(names.back() + "=")) {
      offer_values(begun, option, names.back().size() + 1);
      return;
    }
  }
  for (const Option& option : command.options) {
    if (!option.names.starts_with('-')) {
      offer_values(begun, option);
    } else if (begun.starts_with('-')) {
      offer(begun, split_list(option.names).back(), option.help);
    }
  }
  if (begun.starts_with('-')) offer(begun, "--help", "Show the options and an example");
}

constexpr std::array<std::string_view, 3> shells{"bash", "zsh", "fish"};

int print_script(const Arguments& arguments) {
  const std::array scripts{embedded::bash_completion(), embedded::zsh_completion(),
                           embedded::fish_completion()};
  const std::string shell = *arguments.text("SHELL");
  const auto* found = std::ranges::find(shells, shell);
  if (found == shells.end()) {
    throw InputError(fmt::format("unknown shell {}; {}", quote(shell), suggest(shell, shells)));
  }
  fmt::print("{}", scripts.at(found - shells.begin()));
  return exit_done;
}

}  // namespace

void print_completions(const std::vector<Command>& commands, std::span<const char* const> typed) {
  if (typed.empty()) return;
  const std::string_view begun = typed.back();
  if (typed.size() == 1) {
    for (const Command& command : commands) offer(begun, command.name, command.summary);
    if (!begun.starts_with('-')) return;
    offer(begun, "--help", "List the commands");
    offer(begun, "--version", "Show the version");
    return;
  }
  const auto command = std::ranges::find(commands, typed.front(), &Command::name);
  if (command == commands.end()) return;
  // Bash hands over "--write=rgb" as three words.
  const auto before = typed.rbegin() + (typed.rbegin()[1] == std::string_view("=") ? 2 : 1);
  offer_arguments(*command, *before, begun == "=" ? "" : begun);
}

Command completion_command() {
  return {
      "completion",
      "Print the script with which a shell completes commands and options",
      "source <(populace completion bash)",
      {{"SHELL", "", "bash, zsh or fish", Option::Use::required, {shells.begin(), shells.end()}}},
      print_script};
}

}  // namespace populace::cli
