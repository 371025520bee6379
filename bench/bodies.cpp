// Prints the processor's seconds for: opening the library, each of MPFB's reference bodies 16 to 23
// while their files are still to be read, and each of them after that. Then how many are rigged,
// wear all that MPFB's did, and are as tall to a millimetre.
#include <ctime>
#include <iostream>

#include "bodies/reference_bodies.hpp"
#include "core/parallel.hpp"

namespace {

using namespace populace;
using namespace populace::bodies;

double seconds(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  with_threads(1, work);
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace

int main() try {
  constexpr int rounds = 50;
  std::vector<Person> people;
  std::vector<double> heights;
  for (const Document& document : read_reference_bodies()) {
    const Field record(document);
    if (record.get("id").text() < "ref-16") continue;
    people.push_back(person_of(record));
    heights.push_back(record.get("height").number());
  }
  const auto build = [&](int times) {
    const auto all = [&] {
      for (int round = 0; round < times; ++round) {
        for (const Person& person : people) std::ignore = real_bodies().make(person);
      }
    };
    return seconds(all) / times / static_cast<double>(people.size());
  };
  std::cout << seconds([] { real_bodies(); }) << ' ' << build(1) << ' ' << build(rounds);
  int same = 0;
  for (std::size_t i = 0; i < people.size(); ++i) {
    const RestBody body = real_bodies().make(people[i]);
    same +=
        !body.bones.empty() && body.left_out.empty() && std::abs(body.stature - heights[i]) < 1e-3
            ? 1
            : 0;
  }
  std::cout << ' ' << same << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
