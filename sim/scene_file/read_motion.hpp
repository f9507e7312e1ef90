#pragma once

#include "sim/scene_file/read_inputs.hpp"

namespace spume::scene_file {

// Adds `motion`, `floating` and `surface_velocity` to a solid that has its shape, and all that follows from
// them.
void read_movement(const Entry& entry, const Scene& scene, const Inputs& inputs, Solid& solid);

// The scene must have its fluids.
Absorber read_absorber(const Entry& entry, const Scene& scene);

}  // namespace spume::scene_file
