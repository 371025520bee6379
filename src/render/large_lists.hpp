#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <sys/mman.h>

namespace populace::render {

/// Fills an empty list. A large one asks for large pages, which the system hands out several times
/// as fast, where it has them.
template <typename Value>
void fill_large(std::vector<Value>& list, std::size_t count, Value value = Value()) {
  list.reserve(count);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = std::size_t{2} << 20U;
  if (const std::size_t size = count * sizeof(Value); size >= 4 * page) {
    const std::size_t before = page - reinterpret_cast<std::uintptr_t>(list.data()) % page;
    madvise(reinterpret_cast<char*>(list.data()) + before, (size - before) / page * page,
            MADV_HUGEPAGE);
  }
#endif
  list.resize(count, value);
}

}  // namespace populace::render
