// The results as text for a terminal, and as files.
#pragma once

#include "app/bench/results.hpp"

namespace spume::bench {

// The rows side by side, then the passes of each.
std::string comparison_tables(const Comparison& comparison);
// How the cost of a particle-step grows with the number of particles.
std::string sweep_table(const std::vector<Comparison>& comparisons);

std::string json_report(const std::vector<Comparison>& comparisons);
// A row for each of the JSON report's `results`, with its fields as columns.
std::string csv_report(const std::vector<Comparison>& comparisons);
// Bars of speed for one spacing; for a sweep, lines of cost on logarithmic axes. It needs a result to draw.
std::string svg_chart(const std::vector<Comparison>& comparisons);

}  // namespace spume::bench
