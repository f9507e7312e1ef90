// Where the fluid borders on air at the start.
#pragma once

#include <atomic>
#include <span>

#include "sim/geometry/geometry.hpp"
#include "sim/geometry/layout.hpp"

namespace spume::geometry {

// Sets the flag of each part that does.
void find_air(const std::vector<FluidParticle>& fluid, const Layout& layout,
              std::span<std::atomic<bool>> has_air);

// As the crow flies: 0 for a dry point, and infinite if the fluid there has no air.
double way_to_air(const Vec3& point, const std::vector<FluidParticle>& fluid, const Layout& layout);

// Before its parts are numbered. If it has none, it fills a closed or periodic space.
bool has_free_surface(const std::vector<FluidParticle>& fluid, const Layout& layout);

}  // namespace spume::geometry
