// The condition at a wall, for viscosity and for heat.
//
// Each particle has a signed wall distance. For fluid it is the distance to the nearest wall. For a particle
// of a no-slip wall it is minus its depth behind the surface, and for one of a free-slip wall it is 0.
#ifndef SPUME_SPH_WALLS_NO_SLIP_H
#define SPUME_SPH_WALLS_NO_SLIP_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// Closer than half a spacing, the extrapolation of no_slip_gain would limit the time step.
FN real limited_wall_distance(real wall_distance, real spacing) {
    return max(wall_distance, R(0.5) * spacing);
}

FN real wall_particle_distance(bool no_slip, real depth) {
    return no_slip ? -depth : R(0.0);
}

// 1 for a neighbour that drags on the fluid, 0 for a free-slip wall.
FN lane viscous_mask(lane wall_distance) {
    return select(abs(wall_distance) > R(0.0), R(1.0), R(0.0));
}

// A no-slip wall continues the velocity profile in a straight line through its surface, which multiplies
// its viscosity by 1 + depth_j / distance_i (Morris, Fox and Zhu 1997). Fluid keeps its own; free slip has
// none.
FN lane no_slip_gain(lane distance_i, lane distance_j, lane viscosity) {
    lane depth = -negative_part(distance_j);
    return multiply_add(viscosity * depth, quotient(R(1.0), distance_i),
                        viscosity * viscous_mask(distance_j));
}

END_PORTABLE

#endif
