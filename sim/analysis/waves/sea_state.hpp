// What wave gauges say of a sea.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/scene/waves/linear.hpp"

namespace spume {

struct SeaState {
    double significant_height = 0;  // Hm0, which is 4 times the elevation's standard deviation
    double peak_period = 0;
};

// The levels at evenly spaced times.
struct WaveRecord {
    double distance = 0;  // in the waves' direction
    std::span<const double> levels;
};

SeaState sea_state_of(std::span<const double> levels, double interval);

struct SeparatedWaves {
    SeaState incident;
    SeaState reflected;
};

// By least squares at each frequency (Mansard and Funke 1980), from gauges over a level bed. None if they
// stand so that they cannot tell the two apart at the frequencies that matter.
std::optional<SeparatedWaves> separated(std::span<const WaveRecord> gauges, double interval,
                                        const Flume& flume,
                                        std::optional<double> period = {});  // of regular waves

}  // namespace spume
