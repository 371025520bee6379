#pragma once

#include "core/field.hpp"

namespace populace {

/// Fails unless the `version` of the map `root`, if it has one, is from 1 to `newest`. Call it
/// before the other keys are read, since those of a later version would be unknown.
void check_version(const Field& root, unsigned newest);

}  // namespace populace
