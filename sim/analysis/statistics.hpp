// What the rows of a probe's column come to, within a window of time.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "sim/files/table.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

struct Statistics {
    std::string column;
    double peak = 0;  // the value furthest from zero
    double mean = 0;
    double rms = 0;
    double min = 0;
    double min_time = 0;
    double max = 0;
    double max_time = 0;
    double integral = 0;
    bool has_true_zero = true;
};

struct Statistic {
    const char* name;
    double Statistics::* member;
};

inline constexpr std::array all_statistics{
    Statistic{"peak", &Statistics::peak},         Statistic{"mean", &Statistics::mean},
    Statistic{"rms", &Statistics::rms},           Statistic{"min", &Statistics::min},
    Statistic{"min_time", &Statistics::min_time}, Statistic{"max", &Statistics::max},
    Statistic{"max_time", &Statistics::max_time}, Statistic{"integral", &Statistics::integral}};

// Of the scene's probes.csv. A column that is dry throughout the window has none.
std::vector<Statistics> statistics_of(const Table& probes, const Scene& scene);

}  // namespace spume
