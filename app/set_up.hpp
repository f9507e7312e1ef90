#pragma once

#include "app/console.hpp"
#include "app/scene_options.hpp"
#include "sim/api/simulation.hpp"

namespace spume {

// A scene at time 0 on the backend that the options choose, which it tells the console, with any warnings.
struct SetUp {
    SetUp(const SceneOptions& options, const Scene& scene, Console& console);

    const ChosenBackend chosen;
    Simulation simulation;
};

}  // namespace spume
