// The pressure Poisson equation of the implicit scheme, a projection method with a little compressibility s.
// Its unknown is q = e / s, and each term is a strain:
//
//   Σ_fluid a_ij (q_i - q_j) + (air_i + s) q_i = e_i - dt div v* + correction_i
//
// The weights a_ij add up to 1 for a particle in a full lattice.
#ifndef SPUME_SPH_IMPLICIT_POISSON_H
#define SPUME_SPH_IMPLICIT_POISSON_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// The outer fifth of the support holds half of the pairs, and a twentieth of the Laplacian.
const real least_coupled_closeness = R(0.2);

// a_ij, up to a factor: the kernel's F, lowered until it ends there.
FN lane coupling_shape(lane closeness) {
    return max(wendland_cubic(closeness) - wendland_cubic(least_coupled_closeness), R(0.0));
}

// What the matrix has in the place of V0 F, in 1/m². The two scales are the constants of those names.
FN lane coupled_gradient(lane closeness, real laplacian_scale, real coupling_scale) {
    return R(0.5) * laplacian_scale * coupling_scale * coupling_shape(closeness);
}

// s = 1 / (c dt)², in units of the Laplacian's diagonal.
FN real compressibility_of(real sound_speed, real step, real laplacian_scale) {
    real travel = sound_speed * step;
    return R(1.0) / (travel * travel * laplacian_scale);
}

// `shepard` is the Shepard sum Σ W, and `coupling` is Σ a_ij, over fluid and walls; both are 1 in a full
// lattice. What a particle on the surface lacks is air, at a pressure of 0.
FN real air_coupling(real shepard, real coupling) {
    return clamp(R(10.0) * (R(0.98) - shepard), R(0.0), R(1.0)) * max(R(1.0) - coupling, R(0.0));
}

// Divergence-free velocities still let the density drift, so the Shepard sum is relaxed towards 1 + e. Under
// a free surface, sparse particles are pulled only weakly: a strong pull would be a suction, and with none
// the water would swell. The part that the pressure accounts for is left alone, or the correction would drive
// sound waves.
FN real volume_correction(real shepard, real compression, bool has_free_surface) {
    const real push = R(0.03);
    real pull = R(0.002) * clamp(R(20.0) * (shepard - R(0.9)), R(0.0), R(1.0));
    real excess = shepard - R(1.0) - compression;
    return excess * (excess > R(0.0) || !has_free_surface ? push : pull);
}

// Added mass. A solve that took a floating body as fixed would overestimate the pressure on it, and a light
// one would be unstable. So the diagonal gains the wall's compliance, an upper bound on the body's response.
// It counts twice, as any wall does, and on average 0.8 of a pair's distance is along the wall's normal.
FN lane compliance_term(Pair pair, lane mobility) {
    return R(1.6) * mobility * wendland_cubic(pair.closeness) * root(pair.distance_squared);
}

// It keeps the matrix positive definite for a lone particle in a fluid that is as good as rigid.
const real least_diagonal = R(1.0e-6);

END_PORTABLE

#endif
