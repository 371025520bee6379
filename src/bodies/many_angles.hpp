#pragma once

#include <span>
#include <vector>

namespace populace::bodies {

/// portable::atan2_degrees() of each pair, to the bit, but four at once where the processor can.
std::vector<double> atan2_degrees(std::span<const double> ys, std::span<const double> xs);

}  // namespace populace::bodies
