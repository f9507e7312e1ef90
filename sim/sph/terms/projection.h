// The implicit scheme's equation for pressure. Its unknown is q = e / softness, and each term is a strain:
//
//   Σ_fluid a_ij (q_i - q_j) + (air_i + softness) q_i = e_i - dt div v* + correction_i
//
// The weights a_ij add up to 1 for a particle in a full lattice.
#ifndef SPUME_SPH_TERMS_PROJECTION_H
#define SPUME_SPH_TERMS_PROJECTION_H

#include "sim/core/kernel.h"
#include "sim/core/pair.h"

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

// 1 / (c dt)², in units of the Laplacian's diagonal.
FN real softness_of(real sound_speed, real step, real laplacian_scale) {
    real travel = sound_speed * step;
    return R(1.0) / (travel * travel * laplacian_scale);
}

// `filling` is Σ W, and `coupling` is Σ a_ij, over fluid and walls; both are 1 in a full lattice. What a
// particle on the surface lacks is air, at a pressure of 0.
FN real air_coupling(real filling, real coupling) {
    return clamp(R(10.0) * (R(0.98) - filling), R(0.0), R(1.0)) * max(R(1.0) - coupling, R(0.0));
}

// Velocities free of divergence still let the particles crowd and spread a little in each step. A strong pull
// on sparse ones would be a suction under the surface, and with none at all, still water would swell.
// The crowding that the pressure accounts for must stay, or the correction would drive sound waves.
FN real volume_correction(real filling, real compression, bool has_free_surface) {
    const real push = R(0.03);
    real pull = R(0.002) * clamp(R(20.0) * (filling - R(0.9)), R(0.0), R(1.0));
    real crowding = filling - R(1.0) - compression;
    return crowding * (crowding > R(0.0) || !has_free_surface ? push : pull);
}

// A floating body that stood still during the solve would be thrown about by the water that it must move. So
// its wall yields to the *change* of pressure, by a bound on what the body would: a term on the diagonal. It
// counts twice, as any wall does, and on average 0.8 of a pair's distance is along the wall's normal.
FN lane yielding_term(Pair pair, lane mobility) {
    return R(1.6) * mobility * wendland_cubic(pair.closeness) * root(pair.distance_squared);
}

// It keeps the matrix positive definite for a lone particle in a fluid that is as good as rigid.
const real least_diagonal = R(1.0e-6);

END_PORTABLE

#endif
