// The openings as the passes find them on a device.
#pragma once

#include "sim/arguments.h"
#include "sim/geometry/geometry.hpp"

namespace spume {

Aperture aperture_of(const Gate& gate, const Vec3& origin);

// Those of the outlets, and then those of the discharge probes.
std::vector<Aperture> apertures_of(const Scene& scene);

std::vector<Spout> spouts_of(const Scene& scene, const Geometry& geometry);

// A spout lets out one particle at each rebuild, so it must not move a whole pitch between two.
void keep_up_with_spouts(const Scene& scene, const Geometry& geometry, Constants& constants);

// Of each inlet, what solids leave open, in m² (in 2D, m).
std::vector<double> open_areas(const Scene& scene, const Geometry& geometry);

// For each place in each spout's file, the index of its particle among the walls.
std::vector<uint> spout_walls_of(const Geometry& geometry);

}  // namespace spume
