// How the contents of a scene start, which is known once all its solids are read.
#pragma once

#include "sim/scene/scene.hpp"

namespace spume {

// Fluids and floating bodies go with their container to where its motion puts it at time 0. The domain
// must have been read, if the scene gives one.
void start_with_containers(Scene& scene);

// A discharge is faster where solids cover part of its inlet. The domain must be known.
void survey_covered_inlets(Scene& scene);

}  // namespace spume
