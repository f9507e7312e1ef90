#include "app/plot/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/core/round_numbers.hpp"
#include "sim/core/units.hpp"

namespace spume::plot {

double Scale::pixel_of(double value) const {
    const auto [low, high] = range;
    value = std::min(std::max(value, low), high);
    return std::lerp(
        start, end,
        is_logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low));
}

double Scale::value_at(double pixel) const {
    const auto [low, high] = range;
    const double share = (pixel - start) / (end - start);
    return is_logarithmic ? low * std::pow(high / low, share) : std::lerp(low, high, share);
}

std::vector<double> Scale::ticks(double spacing) const {
    const auto [low, high] = range;
    const double intervals = std::clamp(std::abs(end - start) / spacing, 2.0, is_logarithmic ? 12 : 7.01);
    if (!is_logarithmic) return ticks_between(low, high, intervals);
    if (!std::isnormal(low)) return {};
    const double decades = std::log10(high / low);
    std::vector<double> values;
    if (3 * decades > intervals) {
        // Powers of ten, and not all of them if they would crowd.
        values = ticks_between(std::log10(low), std::log10(high), std::min(intervals, 1.01 * decades));
        for (double& value : values) value = std::pow(10, value);
        return values;
    }
    for (values = {round_number_from(0.999 * low)}; values.back() <= 1.001 * high;)
        values.push_back(round_number_from(1.5 * values.back()));
    values.pop_back();
    return values;
}

Interval range_of(const Axis& axis, Interval extent) {
    if (axis.range) return *axis.range;
    auto [low, high] = extent;
    if (axis.is_logarithmic) {
        if (high <= 0) return {1e-3, 1};
        high = std::clamp(high, 1e-290, 1e300);
        // More than ten decades under the peak, there is seldom anything but rounding error.
        low = std::clamp(low, 1e-10 * high, 0.999 * high);
        return {1 / round_number_from(1 / low), round_number_from(high)};
    }
    if (axis.includes_zero) {
        low = std::min(low, 0.0);
        high = std::max(high, 0.0);
        const double margin = high > low ? 0.06 * (high - low) : 1;
        return {low < 0 ? low - margin : 0, high + margin};
    }
    if (low > high) return {0, 1};
    // A constant gets room on both sides.
    const double least = low == 0 && high == 0 ? 1 : 1e-3 * std::abs(high);
    return high - low < least ? Interval{low - least, high + least} : extent;
}

std::string tick_label(double value) {
    const double size = std::abs(value);
    if (size < 1000 || size >= 1e7 || value != std::round(value)) return fmt::format("{:.10g}", value);
    return (value < 0 ? "-" : "") + format_count(std::llround(size));
}

}  // namespace spume::plot
