#include <CLI/CLI.hpp>

#include "cli/command.hpp"
#include "cli/completion.hpp"
#include "core/installation.hpp"
#include "core/text.hpp"
#include "populace/version.hpp"

namespace populace::cli {
namespace {

std::string last_name(const Option& option) {
  return option.names.substr(option.names.rfind(',') + 1);
}

/// Breaks the lines of a help text, so that it ends before column 100.
std::string wrapped(std::string text) {
  constexpr std::size_t width = 69;
  for (std::size_t start = 0; text.size() - start > width; ++start) {
    start = text.rfind(' ', start + width);
    text.at(start) = '\n';
  }
  return text;
}

std::string first_steps() {
  std::string text =
      "To begin:\n"
      "  populace init\n"
      "  populace run scene.yaml -o out --frames 4 --write rgb,coco,yolo,preview\n\n"
      "'populace COMMAND --help' has each command's options, and an example.";
  if (const auto manual = find_installed("share/populace/README.md")) {
    text += "\nThe manual starts at " + printable(manual->string());
  }
  return text;
}

void declare(CLI::App& parser, const Option& option) {
  if (option.names.starts_with('-') && option.value_name.empty()) {
    parser.add_flag(option.names)->description(wrapped(option.help))->disable_flag_override();
    return;
  }
  CLI::Option* declared = parser.add_option(option.names)->description(wrapped(option.help));
  declared->type_name(option.value_name)->required(option.use == Option::Use::required);
  if (option.use != Option::Use::repeated) return;
  declared->take_all();
  if (!option.names.starts_with('-')) declared->expected(1, -1)->allow_extra_args();
}

}  // namespace

int dispatch(const std::vector<Command>& commands, int argument_count,
             const char* const* arguments) {
  const std::span typed(arguments, argument_count);
  if (typed.size() > 1 && typed[1] == completion_request) {
    print_completions(commands, typed.subspan(2));
    return exit_done;
  }
  CLI::App program(
      "Fills a 3D place with people and things, differently in every frame, inside your rules.",
      "populace");
  program.set_version_flag("--version", "populace " + std::string(version()), "Show the version");
  program.set_help_flag("-h,--help", "Show this help");
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.footer(first_steps());
  program.require_subcommand(0, 1);
  std::vector<std::string> names;
  for (const Command& command : commands) {
    names.push_back(command.name);
    CLI::App* parser = program.add_subcommand(command.name, command.summary)->group("Commands");
    parser->footer("Example:\n  " + command.example);
    for (const Option& option : command.options) declare(*parser, option);
  }

  try {
    program.parse(argument_count, arguments);
  } catch (const CLI::Success& request) {
    return program.exit(request);
  } catch (const CLI::ParseError& error) {
    const std::string first = argument_count > 1 ? arguments[1] : "";
    if (program.get_subcommands().empty()) {
      throw InputError("unknown command " + quote(first) + "; " + suggest(first, names));
    }
    throw InputError(printable(error.what()) + "; see 'populace " +
                     program.get_subcommands().front()->get_name() + " --help'");
  }

  for (const Command& command : commands) {
    if (!program.got_subcommand(command.name)) continue;
    Arguments given;
    for (const Option& option : command.options) {
      const std::string name = last_name(option);
      const CLI::Option* parsed = program.get_subcommand(command.name)->get_option(name);
      if (parsed->count() > 0) given.values[name] = parsed->results();
    }
    return command.run(given);
  }
  std::cerr << program.help();
  return exit_bad_input;
}

}  // namespace populace::cli
