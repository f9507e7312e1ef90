// The pressure gradient in a weakly compressible fluid, in terms of its compression e = rho / rho0 - 1.
#ifndef SPUME_SPH_PRESSURE_PRESSURE_H
#define SPUME_SPH_PRESSURE_PRESSURE_H

#include "sim/core/kernel.h"
#include "sim/scene/equation_of_state.h"

BEGIN_PORTABLE

// The compression that is left when the weight of still water is taken out: e - g·x / c².
// It is the same everywhere in a fluid at rest.
FN lane excess_compression(lane compression, lane3 position, lane3 slope) {
    return compression - position.x * slope.x - position.y * slope.y - position.z * slope.z;
}

// The compression at `position` in a fluid whose excess compression is known.
FN real compression_from_excess(real excess, real3 position, real3 hydrostatic_slope) {
    return excess + dot(position, hydrostatic_slope);
}

// dv_i/dt = c² / (1 + e_i) Σ V_j F (e_i + e_j) x_ij. The symmetric form conserves momentum (Monaghan 1992).
// Multiplied out, the neighbour's part is worked out once for a whole group.
FN lane3 pressure_term(Pair pair, lane shape, lane volume, lane compression_i, lane compression_j) {
    return shape * multiply_add(volume, compression_i, volume * compression_j) * pair.offset;
}

// Where no neighbour is missing, pressure may be taken against any level, and what is left over does harm.
// Suction makes the particles clump (Sun et al. 2018). Pressure locks them like sand, which bears a shear
// stress of some 4% of it. Those by the air must keep theirs, up to `surface`; below them it fades out over
// as much again.
FN lane sheltered_reference(lane compression, real surface) {
    return compression - max(min(compression, R(2.0) * surface - compression), R(0.0));
}

END_PORTABLE

#endif
