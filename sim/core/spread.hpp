#pragma once

#include <algorithm>
#include <vector>

namespace spume {

struct Spread {
    double min = 0;
    double median = 0;
    double max = 0;
};

// Of one value or more.
inline Spread spread_of(std::vector<double> values) {
    std::ranges::sort(values);
    const double median = (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
    return {values.front(), median, values.back()};
}

}  // namespace spume
