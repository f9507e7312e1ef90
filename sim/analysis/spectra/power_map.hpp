#pragma once

#include "sim/analysis/spectra/power.hpp"
#include "sim/core/vectors.hpp"

namespace spume {

// A spectrogram as it is drawn: the band that holds its power, in cells that each show the most in them.
struct PowerMap {
    static constexpr double decades = 6;

    PowerMap(const PowerSpectrum& spectrum, double interval, std::size_t most_columns, std::size_t most_rows);

    Interval times;
    Interval frequencies;
    double peak = 0;
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::vector<float> levels;  // in rows from the top: 1 at the peak, and 0 that many decades under it
};

}  // namespace spume
