// How a paddle must move to make the waves that a scene asks for.
#pragma once

#include "sim/scene/waves/linear.hpp"

namespace spume {

// One copy serves one thread.
struct WaveMaker {
    std::function<double(double time)> stroke_at;
    // Of its own waves alone, near the paddle. The distance is from where that is drawn.
    std::function<double(double distance, double time)> elevation_at;
    // Typical ones, also of waves that are given none.
    double height = 0;
    double period = 0;
};

// The stroke holds up to the time `end`. No wave is to be shorter than a few spacings.
WaveMaker wave_maker_for(const Waves& waves, double gravity, double spacing, double end);

// How far from the paddle its level is read, to absorb waves: so that the gauge's kernel is clear of it.
inline double gauge_gap(double spacing) {
    return 3.5 * spacing;
}

}  // namespace spume
