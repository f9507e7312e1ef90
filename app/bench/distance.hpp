#pragma once

#include "app/bench/results.hpp"

namespace spume::bench {

// For each column, the root mean square over time of the difference, divided by that of the reference; then
// the largest among the totals, and among the probes. The two are kept apart since a chaotic flow soon moves
// its probes, and leaves its totals close.
Distance distance_between(const Result& result, const Result& reference, const Scene& scene);

}  // namespace spume::bench
