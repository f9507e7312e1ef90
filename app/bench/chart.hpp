#pragma once

#include "app/bench/results.hpp"

namespace spume::bench {

// Bars of speed for one spacing; for a sweep, lines of cost on logarithmic axes. It needs a result to draw.
std::string svg_chart(const std::vector<Comparison>& comparisons);

}  // namespace spume::bench
