#pragma once

#include "studio/people_preview.hpp"

namespace populace::studio {

/// Writes what `populace people -o` does. Unless it `may_replace`, it answers 409 and writes
/// nothing where the path holds something already.
Reply write_people(const PeopleExportOptions& options, bool may_replace, PeoplePreview& preview);

}  // namespace populace::studio
