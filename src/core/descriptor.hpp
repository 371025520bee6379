#pragma once

#include <utility>

#include <unistd.h>

namespace populace {

/// Owns an open file's number. A negative one stands for none.
struct Descriptor {
  explicit Descriptor(int number) : number(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }
  void reset() {
    if (number >= 0) close(std::exchange(number, -1));
  }

  int number;
};

}  // namespace populace
