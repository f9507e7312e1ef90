#include "sim/core/round_numbers.hpp"

#include <cmath>

namespace spume {

namespace {

// Dividing by an exact power of ten gives the number that a user would type; multiplying by 0.001 does not.
double times_power_of_ten(double mantissa, int exponent) {
    return exponent < 0 ? mantissa / std::pow(10.0, -exponent) : mantissa * std::pow(10.0, exponent);
}

}  // namespace

double round_number_from(double value) {
    const int decade = static_cast<int>(std::floor(std::log10(value)));
    for (const double mantissa : {1, 2, 5}) {
        const double candidate = times_power_of_ten(mantissa, decade);
        if (candidate >= value) return candidate;
    }
    return times_power_of_ten(1, decade + 1);
}

double round_number_near(double value) {
    return round_number_from(value / 1.5);
}

std::vector<double> ticks_between(double low, double high, double intervals) {
    if (!std::isnormal(high - low) || high < low || intervals < 1) return {};
    const double interval = round_number_from((high - low) / intervals);
    const double first = std::ceil(low / interval - 1e-9);
    std::vector<double> ticks;
    for (int index = 0; index <= intervals && first + index <= high / interval + 1e-9; ++index) {
        ticks.push_back((first + index) * interval);
    }
    return ticks;
}

}  // namespace spume
