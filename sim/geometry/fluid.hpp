#pragma once

#include <string>
#include <vector>

#include "sim/geometry/layout.hpp"

namespace spume::geometry {

// The particles of all fluids, in the scene's order. Throws Error if there are none and no inlet, or if a
// formula has no value.
std::vector<FluidParticle> make_fluid(const Scene& scene, const Layout& layout,
                                      const std::vector<WallParticle>& walls,
                                      std::vector<std::string>& warnings);

}  // namespace spume::geometry
