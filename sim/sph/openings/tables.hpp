// The openings as the passes find them on a device.
#pragma once

#include "sim/geometry/geometry.hpp"
#include "sim/particles/arguments.h"

namespace spume {

// The inlets', and then the outlets'.
std::vector<Emitter> emitters_of(const Scene& scene, const Geometry& geometry);

// An emitter lets out one particle at each rebuild, so it must not move a whole pitch between two.
void keep_up_with_emitters(const Scene& scene, const Geometry& geometry, Constants& constants);

// The elements of each emitter's piston in turn.
std::vector<uint> emitter_walls_of(const Geometry& geometry);

}  // namespace spume
