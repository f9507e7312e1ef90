// What a scene needs of a device, known before anything is allocated.
#pragma once

#include "sim/geometry/geometry.hpp"
#include "sim/particles/capacity.hpp"

namespace spume {

// Its features are those that follow from the scene alone.
Capacity capacity_for(const Scene& scene, const ParticleEstimate& particles);

// The others.
uint features_of_geometry(const Scene& scene, const Geometry& geometry);

}  // namespace spume
