// Reads a series from a column of a CSV file.
#pragma once

#include <optional>

#include "sim/io/table.hpp"
#include "sim/spectra/series.hpp"

namespace spume {

struct SeriesRequest {
    std::string column;
    std::string imaginary_column;  // empty for a real series
    std::optional<double> rate;    // Hz; without it, time is the first column
    bool fill_holes = false;
};

// It has two samples at least. `notes` gets all that was done to the file's numbers.
// Throws Error(ExitCode::bad_input).
Series read_series(const Table& table, const SeriesRequest& request, std::vector<std::string>& notes);

}  // namespace spume
