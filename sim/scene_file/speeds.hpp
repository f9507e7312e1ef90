#pragma once

#include "sim/scene/scene.hpp"

namespace spume {

// Finds the top speed of each fluid at the start. If the whole scene is under way, it also finds that
// velocity, and the speeds of the fluids and the solids relative to it.
void survey_speeds(Scene& scene);

}  // namespace spume
