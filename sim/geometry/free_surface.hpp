#pragma once

#include "sim/geometry/geometry.hpp"
#include "sim/geometry/layout.hpp"

namespace spume::geometry {

// Whether the fluid borders on air anywhere. If it does not, it fills a closed or periodic space, and can
// bear any suction.
bool has_free_surface(const std::vector<FluidParticle>& fluid, const Layout& layout);

// A point in a body of fluid that borders on no air, if it is one of several bodies.
std::optional<Vec3> find_sealed_part(const std::vector<FluidParticle>& fluid, const Layout& layout);

}  // namespace spume::geometry
