// Numbers as people choose them: 1, 2 or 5 times a power of ten.
#pragma once

#include <vector>

namespace spume {

// The first round number that is not below a positive value.
double round_number_from(double value);

// Within a factor of 1.7, since round numbers are 2 or 2.5 times apart.
double round_number_near(double value);

// The multiples of a round number that lie from `low` to `high`: at most `intervals` + 1 of them.
std::vector<double> ticks_between(double low, double high, double intervals);

}  // namespace spume
