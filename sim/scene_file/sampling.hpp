// Where and when to look at a formula or a table, so that a derived default misses nothing that it says.
#pragma once

#include <functional>
#include <glm/vec4.hpp>
#include <span>

#include "sim/scene/solid.hpp"

namespace spume {

// The middles of a box's cells: a spacing apart along each axis that the formulas use, up to a million in
// all.
std::vector<Vec3> sample_points(const VectorFormula& formulas, const Box& box, double spacing);

struct TimeSamples {
    std::vector<double> times;  // rising, from 0 to the end of the run
    Unsteadiness unsteadiness;
    std::vector<Interval> jumps;
};

// Enough to find how far and how fast a steady oscillation goes.
std::vector<double> scattered_times(double end);

// Enough to follow a velocity that is made of these signals.
TimeSamples sample_times(std::span<const Signal> signals, double end, double spacing,
                         const std::function<glm::dvec4(double)>& velocity);

}  // namespace spume
