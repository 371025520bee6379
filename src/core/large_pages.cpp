#include "core/large_pages.hpp"

#include <memory>

#include <sys/mman.h>

namespace populace {

void prefer_large_pages(void* start, std::size_t bytes) {
  constexpr std::size_t page = 2U << 20U;
  if (std::align(page, page, start, bytes) != nullptr) {
    madvise(start, bytes / page * page, MADV_HUGEPAGE);
  }
}

}  // namespace populace
