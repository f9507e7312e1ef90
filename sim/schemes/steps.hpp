// The stages of a time step. docs/method.md gives their equations.
#pragma once

#include "sim/particles/stage.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// In the order in which they run. A solve is its assembly, and then rounds until it is done.
struct Step {
    Stages rebuild;  // if the lists are stale
    Stages viscous_assembly{};
    Stages pressure_assembly{};
    Stages round{};         // one iteration of either solve
    Stages motion;          // the rest, which moves the clock on
    Stages quick_motion{};  // in its place, while the slow terms are held
};

Step step_for(const Scene& scene, const Constants& constants, const Sizes& sizes);

// Those that find the loads on the bodies, and move nothing.
Stages first_load_stages(const Sizes& sizes);

}  // namespace spume
