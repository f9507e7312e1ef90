// The probes and totals of docs/method.md as plain loops in doubles. They share no code with the solver, so
// that a wrong formula there cannot agree with itself here. Positions are in the scene's coordinates.
#pragma once

#include <vector>

#include "sim/analysis/sample.hpp"
#include "sim/geometry/geometry.hpp"

namespace spume::testing {

// Height probes must stand a support radius clear of the walls.
Sample brute_force_sample(const Scene& scene, const std::vector<FluidParticle>& fluid);

}  // namespace spume::testing
