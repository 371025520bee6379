#pragma once

#include <cstddef>
#include <vector>

namespace populace {

/// Asks the kernel for large pages under memory that is not yet touched, which spares a large array
/// most of its page faults and address lookups. Only a hint, and none for a small array.
void prefer_large_pages(void* start, std::size_t bytes);

template <typename Item>
void reserve_in_large_pages(std::vector<Item>& items, std::size_t count) {
  if (count <= items.capacity()) return;
  items.reserve(count);
  prefer_large_pages(items.data(), count * sizeof(Item));
}

}  // namespace populace
