// The part of a terrain that matters to a scene.
#pragma once

#include "sim/scene/scene.hpp"

namespace spume::geometry {

// With no surface, at no cost: it only tells what is under the ground, within the box.
Shape bare_ground(const Solid& terrain, const Box& extent, double spacing);

// Around where the fluid can get to in the run, if nothing but the ground held it back.
Box floodable_part(const Solid& terrain, const Scene& scene);

// With a surface wherever that is in the scene's domain. Throws Error(ExitCode::bad_input) if that is too
// large.
Shape ground_in_domain(const Solid& terrain, const Scene& scene);

}  // namespace spume::geometry
