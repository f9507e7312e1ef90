// The velocity at a node of a grid:
//
//   u = Σ V_j K v_j / max(Σ V_j K, 0.7),    K ∝ W (1 - sharpness q²),    q = r / support
//
// The sharpness gives K no second moment, so that it smooths long waves far less than W would.
#ifndef SPUME_ANALYSIS_SPECTRA_INTERPOLATION_H
#define SPUME_ANALYSIS_SPECTRA_INTERPOLATION_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

FN real sharpened_shape(real q_squared, real sharpness) {
    return wendland_shape(sqrt(q_squared)) * (R(1.0) - sharpness * q_squared);
}

// The velocity fades to 0 across the fluid's edge, and loses about as much energy inside as it gains outside.
FN real node_velocity(real weighted_sum, real weight) {
    return weighted_sum / max(weight, R(0.7));
}

END_PORTABLE

#endif
