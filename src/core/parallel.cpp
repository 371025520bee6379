#include "core/parallel.hpp"

#include <atomic>
#include <exception>
#include <mutex>
#include <optional>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

namespace populace {
namespace {

/// Tells the thread sanitizer, which cannot see into oneTBB, that what came before a `give` is done
/// by a later `take`. The calls of one loop stay unordered, so a race between them is still found.
struct Handover {
#ifdef __SANITIZE_THREAD__
  void give() { __tsan_release(this); }
  void take() { __tsan_acquire(this); }
#else
  void give() {}
  void take() {}
#endif
};

}  // namespace

void with_threads(unsigned threads, const std::function<void()>& work) {
  if (threads == 0) return work();
  // An arena alone gets no more threads than there are cores.
  std::optional<tbb::global_control> allowance;
  if (static_cast<int>(threads) > tbb::info::default_concurrency()) {
    allowance.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  tbb::task_arena(static_cast<int>(threads)).execute(work);
}

unsigned thread_count() { return static_cast<unsigned>(tbb::this_task_arena::max_concurrency()); }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  // No exception may reach oneTBB. It would cancel the loop, and so follow the links that Embree's
  // scenes keep to loops that have long ended.
  std::mutex mutex;
  std::atomic<std::size_t> first_failed = count;
  std::exception_ptr failure;
  const auto guarded = [&](std::size_t index) {
    if (index > first_failed.load(std::memory_order_relaxed)) return;
    try {
      work(index);
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (index > first_failed) return;
      first_failed = index;
      failure = std::current_exception();
    }
  };
  Handover start, end;
  const auto handed_over = [&](std::size_t index) {
    start.take();
    guarded(index);
    end.give();
  };
  start.give();
  // Isolated, so that a thread that waits here never takes up a long task of an outer loop.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, handed_over); });
  end.take();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace populace
