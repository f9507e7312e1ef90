// Viscous accelerations, in m/s².
//
// A particle tells how it takes part by its *standoff*, a length. For fluid it is the distance to the nearest
// wall. For a no-slip wall it is minus the depth behind the surface. For a free-slip wall it is 0.
#ifndef SPUME_SPH_TERMS_VISCOSITY_H
#define SPUME_SPH_TERMS_VISCOSITY_H

#include "sim/core/pair.h"

BEGIN_PORTABLE

// Closer than half a spacing, the extrapolation of no_slip_gain would limit the time step.
FN real fluid_standoff(real wall_distance, real spacing) {
    return max(wall_distance, R(0.5) * spacing);
}

FN real wall_standoff(bool no_slip, real depth) {
    return no_slip ? -depth : R(0.0);
}

// 1 for a neighbour that drags on the fluid, 0 for a free-slip wall.
FN lane drag_of(lane standoff) {
    return select(abs(standoff) > R(0.0), R(1.0), R(0.0));
}

// A no-slip wall continues the velocity profile in a straight line through its surface, which multiplies
// its viscosity by 1 + depth_j / distance_i (Morris, Fox and Zhu 1997). Fluid keeps its own; free slip has
// none.
FN lane no_slip_gain(lane standoff_i, lane standoff_j, lane viscosity) {
    lane depth = -negative_part(standoff_j);
    return multiply_add(viscosity * depth, quotient(R(1.0), standoff_i), viscosity * drag_of(standoff_j));
}

// dv_i/dt = -2 ν Σ V_j F v_ij (Morris, Fox and Zhu 1997). `strength` is 2 ν V_j.
FN lane3 laminar_viscosity_term(lane shape, lane3 relative_velocity, lane strength) {
    return -(shape * strength) * relative_velocity;
}

// dv_i/dt = -α h c Σ V_j F min(v_ij·x_ij, 0) / (r² + 0.01 h²) x_ij (Monaghan 1992). `strength` is α h c V_j.
FN lane3 artificial_viscosity_term(Pair pair, lane parting, lane strength, real smoothing_length) {
    lane softened = pair.distance_squared + R(0.01) * smoothing_length * smoothing_length;
    return -strength * quotient(negative_part(parting), softened) * pair.offset;
}

END_PORTABLE

#endif
