// Reads a series from a column of a CSV file.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/core/series.hpp"

namespace spume {

struct SeriesRequest {
    std::string column;
    std::string imaginary_column;  // empty for a real series
    std::optional<double> rate;    // Hz; without it, time is the first column
    bool fill_holes = false;
};

struct FileSeries {
    Series series;            // of two samples at least
    std::string time_source;  // "the column 'time'", or "--rate"
};

// `notes` gets all that was done to the file's numbers. Throws Error(ExitCode::bad_input).
FileSeries read_series(std::string_view text, const std::string& file_name, const SeriesRequest& request,
                       std::vector<std::string>& notes);

struct TimedColumn {
    std::vector<double> times, values;
    std::vector<std::size_t> lines;
    std::optional<std::string> foreign_unit;  // of the values
};

// One row at least, in the file's order, with times in seconds that need not rise.
// Throws Error(ExitCode::bad_input), also for a hole.
TimedColumn read_timed_column(std::string_view text, const std::string& file_name, const std::string& column);

}  // namespace spume
