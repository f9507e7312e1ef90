// The continuity equation: de_i/dt = D_i - (1 + e_i) Σ V_j F v_ij·x_ij, in 1/s.
#ifndef SPUME_SPH_PRESSURE_CONTINUITY_H
#define SPUME_SPH_PRESSURE_CONTINUITY_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// F v_ij·x_ij, which is positive for a pair that parts. div v = Σ V_j F v_ij·x_ij
FN lane parting_rate(Pair pair, lane shape, lane3 relative_velocity) {
    return shape * dot(relative_velocity, pair.offset);
}

// The density diffusion of delta-SPH, D_i = 2 δ h c Σ V_j F (excess_j - excess_i), over fluid neighbours.
// Diffusing the excess alone damps acoustic noise and leaves still water still (Fourtakas et al. 2019).
FN lane density_diffusion_term(lane shape, lane volume, lane excess_i, lane excess_j) {
    return shape * multiply_add(volume, -excess_i, volume * excess_j);
}

// The position divergence div x = Σ V_j F r², which on the surface is half of what it is inside.
FN lane position_divergence_term(Pair pair, lane shape, lane volume) {
    return shape * volume * pair.distance_squared;
}

FN real compression_rate(real compression, real divergence, real diffusion) {
    return diffusion - (R(1.0) + compression) * divergence;
}

END_PORTABLE

#endif
