#include "bodies/many_angles.hpp"

#include <numbers>

#include "core/elementary.hpp"

// Clang would pass the vectors on the stack, where SLEEF does not look for them.
#if defined(__x86_64__) && !defined(__clang__)
#define POPULACE_BY_FOURS
#include <immintrin.h>

// SLEEF's header declares it only to programs that need AVX throughout.
extern "C" __attribute__((target("avx"))) __m256d Sleef_cinz_atan2d4_u10avx(__m256d, __m256d);

namespace {

/// Returns how many it did.
__attribute__((target("avx"))) std::size_t by_fours(const double* ys, const double* xs,
                                                    std::span<double> angles) {
  std::size_t done = 0;
  for (; done + 4 <= angles.size(); done += 4) {
    const __m256d radians =
        Sleef_cinz_atan2d4_u10avx(_mm256_loadu_pd(ys + done), _mm256_loadu_pd(xs + done));
    _mm256_storeu_pd(&angles[done], radians * (180 / std::numbers::pi));
  }
  return done;
}

}  // namespace
#endif

namespace populace::bodies {

std::vector<double> atan2_degrees(std::span<const double> ys, std::span<const double> xs) {
  std::vector<double> angles(ys.size());
  std::size_t done = 0;
#ifdef POPULACE_BY_FOURS
  if (__builtin_cpu_supports("avx")) done = by_fours(ys.data(), xs.data(), angles);
#endif
  for (; done < angles.size(); ++done) angles[done] = portable::atan2_degrees(ys[done], xs[done]);
  return angles;
}

}  // namespace populace::bodies
