// The results as text for a terminal.
#pragma once

#include "app/bench/results.hpp"

namespace spume::bench {

using Cells = std::vector<std::string>;

// The first column is set to the left, and the others to the right. In a row that is shorter than the first,
// the last cell is a remark that runs on.
std::string aligned(const std::vector<Cells>& rows);

// The rows side by side, then the passes of each.
std::string comparison_tables(const Comparison& comparison);

// How the cost of a particle-step grows with the number of particles.
std::string sweep_table(const std::vector<Comparison>& comparisons);

// Three significant digits or more, with no exponent: 0.0123, 4.50, 12,345.
std::string figure(double value);

}  // namespace spume::bench
