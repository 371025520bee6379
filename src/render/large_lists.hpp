#pragma once

#include <cstddef>
#include <vector>

#include "core/large_pages.hpp"

namespace populace::render {

/// Fills an empty list.
template <typename Value>
void fill_large(std::vector<Value>& list, std::size_t count, Value value = Value()) {
  reserve_in_large_pages(list, count);
  list.resize(count, value);
}

}  // namespace populace::render
