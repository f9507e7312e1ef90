#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/geometry/free_surface.hpp"
#include "sim/geometry/layout.hpp"

namespace spume::geometry {

// The particles of all fluids, numbered in the scene's order. Throws Error if there are none and no inlet, or
// if a formula has no value.
void add_fluid(const Scene& scene, Geometry& built);

// Gives the particles of one body of fluid the weight of all above their level. `surface` is the potential
// -g.x at its top.
void set_still_pressure(std::span<const std::span<FluidParticle>> pools, double surface, const Scene& scene,
                        const Ranks& ranks);

// Where its surface is not level, takes from each column the weight that is not there. `tops` may be of other
// bodies too.
void follow_surface(std::span<const std::span<FluidParticle>> pools, std::span<const OpenTop> tops,
                    const Scene& scene, const Ranks& ranks);

}  // namespace spume::geometry
