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
    Stages round{};
    Stages motion;
};

Step step_for(const Scene& scene, const Constants& constants, const Sizes& sizes);

// The part of a step that finds the forces, and moves nothing.
Stages force_stages(const Sizes& sizes);

// For a frame or a picture, between steps.
Stages shear_rate_stages();

}  // namespace spume
