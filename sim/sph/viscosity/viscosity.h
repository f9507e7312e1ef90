// Viscous accelerations, in m/s².
#ifndef SPUME_SPH_VISCOSITY_VISCOSITY_H
#define SPUME_SPH_VISCOSITY_VISCOSITY_H

#include "sim/core/kernel.h"
#include "sim/sph/walls/no_slip.h"

BEGIN_PORTABLE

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
