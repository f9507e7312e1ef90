// The pressure Poisson equation of the implicit scheme, an incremental projection with a little
// compressibility s. Its unknown is the change of q = e / s, and each term is a strain:
//
//   Σ a_ij (δq_i - δq_j) + (air_i + s) δq_i = dt (volume source - div v*) - θ (Σ a_ij (q_i - q_j) + air_i
//   q_i)
//
// v* has the kick of 1 - θ of the old pressure. The weights a_ij add up to 1 for a particle in a full
// lattice.
#ifndef SPUME_SPH_IMPLICIT_POISSON_H
#define SPUME_SPH_IMPLICIT_POISSON_H

#include "sim/core/kernel.h"
#include "sim/particles/progress.h"

BEGIN_PORTABLE

// The outer fifth of the support holds half of the pairs, and a twentieth of the Laplacian.
const real least_coupled_closeness = R(0.2);

// a_ij, up to a factor: the kernel's F, lowered until it ends there.
FN lane coupling_shape(lane closeness) {
    return max(wendland_cubic(closeness) - wendland_cubic(least_coupled_closeness), R(0.0));
}

// θ. The matrix is not quite the divergence of the gradient, so a pressure that is solved for afresh stirs
// still water. One that never is grows rough. The first solve has no pressure to build on. Below the
// surface, only what departs from the hydrostatic pressure is renewed.
FN real pressure_renewal(Tally tally) {
    return tally.compression_bits == 0U ? R(1.0) : R(0.3);
}

// s = 1 / (c dt)², in units of the Laplacian's diagonal.
FN real compressibility_of(real sound_speed, real step, real laplacian_scale) {
    real travel = sound_speed * step;
    return R(1.0) / (travel * travel * laplacian_scale);
}

// The pressure is 0 halfway to a missing neighbour, which so counts twice. A particle lacks a third more of Σ
// a_ij than of the Shepard sum, in which it counts itself. The first 2% may be disorder.
FN real air_coupling(real air_share) {
    return R(2.7) * max(air_share - R(0.02), R(0.0));
}

// Beside a gap that is no air, as under a gate that opens, a particle yields to its pressure more than its
// few couplings say. So its change of pressure is held back, or each solve would overshoot the last.
FN real gap_coupling(real exposure, real is_surrounded) {
    return R(0.5) * (R(1.0) - exposure - is_surrounded);
}

// Added mass. A solve that took a floating body as fixed would overestimate the pressure on it, and a light
// one would be unstable. So the diagonal gains the wall's compliance, an upper bound on the body's response.
// It counts twice, as any wall does. `weight` is A W.
FN lane compliance_term(lane weight, lane mobility) {
    return R(2.0) * mobility * weight;
}

// It keeps the matrix positive definite for a lone particle in a fluid that is as good as rigid.
const real least_diagonal = R(1.0e-6);

END_PORTABLE

#endif
