// fuzz TARGET [libFuzzer's options] [FOLDER]    fuzzes, and keeps what it learns in FOLDER
// fuzz TARGET FILE...                           feeds those files once
// fuzz                                          lists the targets

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <optional>

#include "fuzz/mutate.hpp"
#include "fuzz/trial.hpp"

namespace {

using namespace populace;
namespace fs = std::filesystem;

std::optional<fuzz::Trial>& trial() {
  static std::optional<fuzz::Trial> only;
  return only;
}

}  // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(int* count, char*** given) {
  const std::vector<std::string> words(*given, *given + *count);
  const std::vector<fuzz::Target> targets = fuzz::all_targets();
  if (words.size() == 1) {
    for (const fuzz::Target& target : targets) std::cout << target.name << '\n';
    std::exit(0);
  }
  const auto target = std::ranges::find(targets, words[1], &fuzz::Target::name);
  if (target == targets.end()) {
    std::cerr << "There is no target '" << words[1] << "'. For a list, run " << words[0] << '\n';
    std::exit(2);
  }

  // A trial changes the current folder, so paths are made absolute before it.
  static std::vector<std::string> arguments{
      words[0], "-artifact_prefix=" + fs::absolute(words[1] + "-").string()};
  bool has_files = false;
  for (auto word = words.begin() + 2; word != words.end(); ++word) {
    arguments.push_back(word->starts_with('-') ? *word : fs::absolute(*word).string());
    has_files = has_files || fs::is_regular_file(*word);
  }
  trial().emplace(*target);
  if (!has_files) arguments.push_back(trial()->samples());

  static std::vector<char*> pointers;
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  *count = static_cast<int>(pointers.size());
  *given = pointers.data();
  return 0;
}

int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  trial()->refusal_of({bytes, size});
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room,
                                    unsigned seed) {
  if (seed % 2 == 0) return LLVMFuzzerMutate(bytes, size, room);
  return fuzz::mutate({bytes, size}, Random(seed)).copy(bytes, room);
}

}  // extern "C"
