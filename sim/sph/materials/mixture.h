// Pairs of unlike particles. Densities are over that of the densest fluid. One compression means one pressure
// in all of them.
#ifndef SPUME_SPH_MATERIALS_MIXTURE_H
#define SPUME_SPH_MATERIALS_MIXTURE_H

#include "sim/core/kernel.h"
#include "sim/particles/constants.h"

BEGIN_PORTABLE

// Air is the lightest gas. The margin is for rounding.
FN real densest_air(Constants settings) {
    return R(1.001) * settings.atmosphere.w;
}

// Over its density at rest. A lone particle of gas can reach a pressure far below any real one.
const real thinnest_gas = R(0.5);

// Of two viscosities or conductivities in series, which keeps the flux between them continuous (Cleary 1998).
FN lane harmonic_mean(lane a, lane b) {
    return R(2.0) * a * quotient(b, a + b + R(1.0e-30));
}

// Between two particles, the pressure is nearer to the lighter one's, and the velocity to the heavier one's
// (Hu and Adams 2007): 2 p_ij = share p_i + (2 - share) p_j, and 2 (v_i - v_between) = share v_ij. With only
// one of the two, sound would gain energy at an interface.
FN lane own_share(lane density_i, lane density_j) {
    return quotient(R(2.0) * density_j, density_i + density_j);
}

// A particle's `lightness` is the mean of 1 - share over its neighbours: 1 for a drop of spray in air, 0.3 on
// a flat surface, and -1 for a bubble. Lighter ones hardly feel its pressure, and so would not undo a
// correction of its volume. This much of that is made.
FN real hold_among(real lightness) {
    return clamp(R(2.0) - R(2.0) * lightness, R(0.0), R(1.0));
}

// Heavier ones are like walls, between which it would ring too fast for the step. It is softened by this.
FN real stiffening_among(real lightness) {
    real gain = R(1.0) - min(lightness, R(0.0));
    return gain * gain;
}

// Beside a lighter fluid, as beside the air, a particle loses the pressure by which it differs from that
// fluid's, as sound would carry it off, or spray would ring. It keeps what its own weight can explain.
FN real vented_to_lighter(real difference, real weight) {
    return difference - clamp(difference, -weight, weight);
}

// The pair's factor in the variable-density Laplacian, which follows from those shares.
FN lane inverse_mean_density(lane density_i, lane density_j) {
    return quotient(lane(R(2.0)), density_i + density_j);
}

END_PORTABLE

#endif
