// Times one scene on one backend. Each run is a new simulation, and only one lives at a time.
#pragma once

#include "app/bench/results.hpp"
#include "app/bench/span.hpp"
#include "app/console.hpp"
#include "sim/geometry/geometry.hpp"

namespace spume::bench {

struct Trial {
    const Scene& scene;
    const Geometry& geometry;
    Backend& backend;
    Console& console;
};

// From a fraction of a second of stepping, or from one step if that takes longer.
Pace calibrate(const Trial& trial);

// All of a Result but its distance.
Result measure(const Trial& trial, int repeats);

}  // namespace spume::bench
