// What a scene needs of a device, known before anything is allocated.
#pragma once

#include "sim/geometry/geometry.hpp"
#include "sim/particles/arguments.h"
#include "sim/particles/capacity.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// Its features are those that follow from the scene alone.
Capacity capacity_for(const Scene& scene, const ParticleEstimate& particles, BackendKind backend);

// The others.
uint features_of_geometry(const Scene& scene, const Geometry& geometry);

// Positions in it are relative to `origin`.
Constants constants_for(const Scene& scene, const Vec3& origin);

}  // namespace spume
