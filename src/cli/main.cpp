#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <exception>
#include <new>

#include "cli/commands.hpp"

int main(int argument_count, char** arguments) {
  using namespace populace::cli;
  // A limit on the size of files is then a failed write, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int status = dispatch(
        {init_command(), run_command(), check_command(), verify_command(), report_command(),
         merge_command(), inspect_command(), people_command(), conditions_command(),
         imagine_command(), assets_command(), studio_command(), completion_command()},
        argument_count, arguments);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    std::fprintf(stderr, "cannot write to standard output: %s\n", std::strerror(errno));
  } catch (const populace::InputError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return exit_bad_input;
  } catch (const std::bad_alloc&) {
    std::fputs("out of memory; try fewer --threads, or a smaller scene\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  return exit_failed;
}
