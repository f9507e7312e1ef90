// What a scene needs of a device, known before anything is allocated.
#pragma once

#include "sim/geometry/geometry.hpp"
#include "sim/particles/arguments.h"
#include "sim/particles/capacity.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// Its features are those that follow from the scene alone. `particles` are those of all ranks.
Capacity capacity_for(const Scene& scene, const ParticleEstimate& particles, BackendKind backend,
                      double ranks = 1);

// The others.
uint features_of_geometry(const Scene& scene, const Geometry& geometry);

// How far beyond its subdomain a rank needs the fluid.
double halo_width(const Scene& scene);

// Positions in it are relative to `origin`.
Constants constants_for(const Scene& scene, const Vec3& origin);

}  // namespace spume
