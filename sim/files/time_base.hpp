// Puts samples on an even time base.
#pragma once

#include <vector>

namespace spume {

struct TimeBase {
    double interval = 0;
    std::size_t samples = 0;
    bool is_even = true;  // whether the times are on it already, as far as their digits tell

    double usual_step = 0;
    std::size_t longest_step = 0;  // the index of the time before it
    bool has_hole = false;
};

// Of two rising times or more.
TimeBase time_base_of(const std::vector<double>& times);

// Along straight lines.
std::vector<double> resample(const std::vector<double>& times, const std::vector<double>& values,
                             const TimeBase& base);

}  // namespace spume
