#pragma once

#include "app/console.hpp"
#include "sim/api/scene_options.hpp"

namespace spume {

// Prints how much feeding a viewer slows the scene's simulation, and how fast its last state is drawn.
void time_rendering(const SceneOptions& options, glm::ivec2 size, int samples, Console& console);

}  // namespace spume
