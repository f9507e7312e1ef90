// Where air can reach. A particle is on the free surface if it lacks neighbours, and if the surface was near
// it a moment before. So air comes in from the outside, and a gap that opens within the fluid is no air.
#ifndef SPUME_SPH_SURFACE_EXPOSURE_H
#define SPUME_SPH_SURFACE_EXPOSURE_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// From 0 inside to 1 on a flat surface, where the Shepard sum is 0.75 and h |∇σ| is 0.6. Disorder alone gives
// neither under 0.92 nor over 0.2.
FN real lack_of_neighbours(real shepard, real slope) {
    return clamp(max((R(0.92) - shepard) / R(0.07), (slope - R(0.2)) / R(0.15)), R(0.0), R(1.0));
}

// From the Shepard sum of the surface's particles. It is 1 in the three outer layers, whose kernels hold air.
FN real exposure_from(real surface) {
    return min(R(50.0) * surface, R(1.0));
}

// Fluid that has come apart this far has cavitated.
const real torn_shepard = R(0.5);

// The share of the kernel that is air, as h |∇σ| tells it: 0.25 in the outermost layer, and 0.025 in the
// next. The first is an upper bound.
FN real most_air(real slope) {
    return R(0.45) * slope;
}

FN real likely_air(real shepard, real slope) {
    return max(max(R(1.0) - shepard, R(0.48) * (slope - R(0.08))), R(0.0));
}

END_PORTABLE

#endif
