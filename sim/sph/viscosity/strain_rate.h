// The velocity gradient, renormalised so that it is exact for any linear flow (Randles and Libersky 1996):
//
//   G = (Σ V_j F v_ij x_ijᵀ) M⁻¹,    M = Σ V_j F x_ij x_ijᵀ
//
// The strain rate D is its symmetric part, less the trace.
#ifndef SPUME_SPH_VISCOSITY_STRAIN_RATE_H
#define SPUME_SPH_VISCOSITY_STRAIN_RATE_H

#include "sim/sph/moment.h"

BEGIN_PORTABLE

// The sums of a pass that finds it, and what a pair adds to them. `weight` is V_j F.
// clang-format off
#define GRADIENT_SUMS(SUM) \
    SUM(lane3, along_x) SUM(lane3, along_y) SUM(lane3, along_z) SUM(lane3, squares) SUM(lane3, products)
#define ADD_TO_GRADIENT(sums, weight, offset, relative_velocity) { \
    lane3 weighted = (weight) * (offset);                          \
    (sums).along_x += weighted.x * (relative_velocity);            \
    (sums).along_y += weighted.y * (relative_velocity);            \
    (sums).along_z += weighted.z * (relative_velocity);            \
    (sums).squares += weighted * (offset);                         \
    (sums).products += mixed_products(weighted, offset); }
// clang-format on

FN real3x3 strain_rate_of(real3x3 gradient, real dimensions) {
    real3x3 rate = R(0.5) * (gradient + transpose(gradient)) - real3x3(trace_of(gradient) / dimensions);
    if (dimensions < R(3.0)) rate[2].z = R(0.0);
    return rate;
}

// γ = sqrt(2 D:D), in 1/s.
FN real shear_rate_of(real3x3 strain_rate) {
    return sqrt(R(2.0) * squared_norm(strain_rate));
}

END_PORTABLE

#endif
