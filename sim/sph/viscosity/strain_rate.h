// The shear rate γ = sqrt(2 D:D), in 1/s, where D is the symmetric part of the velocity gradient less its
// trace:
//
//   ∇v = d Σ V_j F v_ij x_ij / Σ V_j F r²
#ifndef SPUME_SPH_VISCOSITY_STRAIN_RATE_H
#define SPUME_SPH_VISCOSITY_STRAIN_RATE_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// The five parts of D are scaled so that their squares add up to 2 D:D. `flux` is V_j F v_ij.
FN lane3 strain_in_plane_term(Pair pair, lane3 flux) {
    lane3 x = pair.offset;
    return lane3(flux.x * x.x - flux.y * x.y, flux.x * x.y + flux.y * x.x, R(0.0));
}

FN lane3 strain_out_of_plane_term(Pair pair, lane3 flux) {
    lane3 x = pair.offset;
    return lane3((R(3.0) * flux.z * x.z - dot(flux, x)) * (R(1.0) / sqrt(R(3.0))),
                 flux.x * x.z + flux.z * x.x, flux.y * x.z + flux.z * x.y);
}

FN real shear_rate_from(real3 in_plane, real3 out_of_plane, real divergence, real dimensions) {
    real scale = dimensions / max(divergence, R(1.0e-30));
    return length(real2(length(scale * in_plane), length(scale * out_of_plane)));
}

END_PORTABLE

#endif
