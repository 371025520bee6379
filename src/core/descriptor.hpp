#pragma once

#include <unistd.h>

namespace populace {

/// Owns an open file's number. A negative one stands for none.
struct Descriptor {
  explicit Descriptor(int number = -1) : number(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }
  void reset(int next = -1) {
    if (number >= 0) close(number);
    number = next;
  }

  int number;
};

}  // namespace populace
