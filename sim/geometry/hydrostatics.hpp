#pragma once

#include <span>

#include "sim/geometry/geometry.hpp"

namespace spume::geometry {

// Gives the particles of one body of fluid the weight of all above their level. `surface` is the potential
// -g.x at its top.
void set_still_pressure(std::span<const std::span<FluidParticle>> pools, double surface, const Scene& scene);

}  // namespace spume::geometry
