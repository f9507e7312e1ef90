#pragma once

#include "app/plot/plot.hpp"

namespace spume::plot {

// Maps an axis's values to pixels.
struct Scale {
    Interval range;
    bool is_logarithmic = false;
    double start = 0;  // the pixel of range.low
    double end = 0;

    // A value outside the range lands on its nearer end.
    double pixel_of(double value) const;
    double value_at(double pixel) const;
    // Round values, at least `spacing` pixels apart unless that leaves too few.
    std::vector<double> ticks(double spacing) const;
};

// The axis's own range, or else one that holds the data's `extent`, which may be empty (low > high).
Interval range_of(const Axis& axis, Interval extent);

std::string tick_label(double value);

}  // namespace spume::plot
