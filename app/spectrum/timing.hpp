#pragma once

#include "app/console.hpp"
#include "backends/choice.hpp"
#include "sim/core/series.hpp"

namespace spume::spectrum {

// Prints a row for each request: how long the upload and the transform take, or why it cannot run.
// Gives the first that could. Throws Error if none could.
BackendRequest time_transforms(const Series& series, const Framing& framing,
                               const std::vector<BackendRequest>& requests, int repeats, Console& console);

}  // namespace spume::spectrum
