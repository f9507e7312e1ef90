#pragma once

#include "sim/api/observer.hpp"
#include "sim/api/scene_options.hpp"
#include "sim/api/simulation.hpp"

namespace spume {

// The scene's particles. Throws Error, before it allocates them, if they would not fit the backend.
Geometry geometry_for(const SceneOptions& options, const Scene& scene, const Backend& backend,
                      Observer& observer, const Ranks& ranks = {});

// Opens the backend that the options choose, and puts the scene on it at time 0.
struct SetUp {
    SetUp(const SceneOptions& options, const Scene& scene, Observer& observer, const Ranks& ranks = {});

    const ChosenBackend chosen;
    Simulation simulation;
};

}  // namespace spume
