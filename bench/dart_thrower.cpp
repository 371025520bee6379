// The least that scattering needs: a uniform point, a flat grid with one point a cell, and a test
// of its neighbours. Points are at least 1 apart.
//
//     dart_thrower COUNT SIDE ATTEMPTS
#include <cmath>
#include <cstdio>
#include <ctime>
#include <string>
#include <vector>

#include "core/random.hpp"

namespace {

struct Point {
  float x = -10;  // An empty cell's is far from all.
  float y = -10;
};

}  // namespace

int main(int argument_count, char** arguments) {
  if (argument_count != 4) return 2;
  const long count = std::stol(arguments[1]), most_attempts = std::stol(arguments[3]);
  const double side = std::stod(arguments[2]), cells_per_unit = std::sqrt(2.0);

  const std::clock_t start = std::clock();
  const auto width = static_cast<long>(side * cells_per_unit) + 5;  // With a border of two.
  std::vector<Point> grid(width * width);
  const auto is_free = [&](const Point* cell, const Point& point) {
    if (cell->x >= 0) return false;
    for (const long row : {0, -1, 1, -2, 2}) {
      bool is_near = false;
      for (long column = -2; column <= 2; ++column) {
        const Point& other = cell[row * width + column];
        const float x = other.x - point.x, y = other.y - point.y;
        is_near |= x * x + y * y < 1;
      }
      if (is_near) return false;
    }
    return true;
  };

  populace::Random random(1);
  long placed = 0, attempts = 0;
  for (long request = 0; request < count; ++request) {
    for (long attempt = 0; attempt < most_attempts; ++attempt) {
      ++attempts;
      const Point point{float(random.uniform(0, side)), float(random.uniform(0, side))};
      Point* cell =
          &grid[(long(point.y * cells_per_unit) + 2) * width + long(point.x * cells_per_unit) + 2];
      if (!is_free(cell, point)) continue;
      *cell = point;
      ++placed;
      break;
    }
  }
  std::printf("RESULT {\"seconds\": %f, \"placed\": %ld, \"attempts\": %ld}\n",
              double(std::clock() - start) / CLOCKS_PER_SEC, placed, attempts);
}
