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

// A particle with air just above it.
struct OpenTop {
    const FluidParticle* particle;
    double depth;
};

// In the order of the particles.
std::vector<OpenTop> open_tops(const std::vector<FluidParticle>& fluid, const Vec3& up, const Layout& layout);

// From an inlet's centre, as the crow flies: 0 if it is dry, and infinite if the fluid there has no air.
double way_to_air(std::size_t inlet, const Geometry& geometry);

// Before its parts are numbered. If it has none, it fills a closed or periodic space.
bool has_free_surface(const std::vector<FluidParticle>& fluid, const Layout& layout);

}  // namespace spume::geometry
