#include "assets/child_process.hpp"

#include <array>
#include <csignal>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/descriptor.hpp"
#include "populace/error.hpp"

namespace populace {
namespace {

[[noreturn]] void cannot_start(const ChildJob& job, int error) {
  throw RunError(fmt::format("{}: cannot start the program: {}", job.program.string(),
                             std::generic_category().message(error)));
}

/// A running program, which does not outlive this.
class Child {
 public:
  Child(const ChildJob& job, int input, int output) {
    const auto text = [](const std::string& word) { return const_cast<char*>(word.c_str()); };
    std::vector<char*> arguments = {text(job.program.native())};
    for (const std::string& argument : job.arguments) arguments.push_back(text(argument));
    arguments.push_back(nullptr);
    std::vector<char*> variables = {text(job.variable)};
    const std::string replaced = job.variable.substr(0, job.variable.find('=') + 1);
    for (char** entry = environ; *entry != nullptr; ++entry) {
      if (!std::string_view(*entry).starts_with(replaced)) variables.push_back(*entry);
    }
    variables.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    const int error =
        posix_spawn(&id_, arguments[0], &actions, nullptr, arguments.data(), variables.data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) cannot_start(job, error);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    wait();
  }

  /// Returns waitpid's status.
  int wait() {
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    id_ = 0;
    return status;
  }

 private:
  pid_t id_ = 0;
};

/// The input goes through a file in memory, so that writing it cannot block.
void write_input(const ChildJob& job, int file) {
  if (file < 0) cannot_start(job, errno);
  for (std::size_t done = 0; done < job.input.size();) {
    const ssize_t count = pwrite(file, &job.input[done], job.input.size() - done, done);
    if (count < 0 && errno != EINTR) cannot_start(job, errno);
    if (count > 0) done += count;
  }
}

/// Reads until the pipe closes. False when a limit comes first.
bool read_output(const ChildJob& job, int pipe, std::string& output) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + job.time_limit;
  std::array<char, 1U << 16U> block;
  while (output.size() <= job.output_limit) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    if (left.count() <= 0) break;
    pollfd waiting{pipe, POLLIN, 0};
    if (poll(&waiting, 1, static_cast<int>(left.count())) <= 0) continue;
    const ssize_t count = read(pipe, block.data(), block.size());
    if (count == 0) return true;
    if (count > 0) output.append(block.data(), count);
  }
  return false;
}

}  // namespace

ChildResult run_child(const ChildJob& job) {
  const Descriptor input(memfd_create("input", MFD_CLOEXEC));
  write_input(job, input.number);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) cannot_start(job, errno);
  const Descriptor reading_end(ends[0]);
  Descriptor writing_end(ends[1]);
  Child child(job, input.number, writing_end.number);
  writing_end.reset();

  ChildResult result;
  if (!read_output(job, reading_end.number, result.output)) {
    return {ChildResult::End::above_limit, 0, {}};
  }
  const int status = child.wait();
  if (WIFEXITED(status)) {
    result.status = WEXITSTATUS(status);
  } else {
    result.end =
        WTERMSIG(status) == SIGXCPU ? ChildResult::End::above_limit : ChildResult::End::crashed;
  }
  return result;
}

}  // namespace populace
