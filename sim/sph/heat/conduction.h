// Fourier's law: ρ c_p dT_i/dt = 2 Σ k_ij V_j F (T_j - T_i) (Cleary and Monaghan 1999).
#ifndef SPUME_SPH_HEAT_CONDUCTION_H
#define SPUME_SPH_HEAT_CONDUCTION_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// `strength` is k_ij V_j.
FN lane conduction_term(lane shape, lane strength, lane temperature_i, lane temperature_j) {
    return R(2.0) * shape * strength * (temperature_j - temperature_i);
}

END_PORTABLE

#endif
