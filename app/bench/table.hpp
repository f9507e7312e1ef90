// The results as text for a terminal.
#pragma once

#include "app/bench/results.hpp"

namespace spume::bench {

// The rows side by side, then the passes of each.
std::string comparison_tables(const Comparison& comparison);

// How the cost of a particle-step grows with the number of particles.
std::string sweep_table(const std::vector<Comparison>& comparisons);

}  // namespace spume::bench
