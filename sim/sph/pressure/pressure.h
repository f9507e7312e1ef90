// The pressure gradient in a weakly compressible fluid, in terms of its compression e = rho / rho0 - 1.
#ifndef SPUME_SPH_PRESSURE_PRESSURE_H
#define SPUME_SPH_PRESSURE_PRESSURE_H

#include "sim/core/kernel.h"
#include "sim/scene/equation_of_state.h"

BEGIN_PORTABLE

// The compression that is left when the weight of still water is taken out: e - g·x / c².
// It is the same everywhere in a fluid at rest.
FN lane excess_compression(lane compression, lane3 position, real3 slope) {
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

// Where no neighbour is missing, pressure may be taken against any level. Suction would make the particles
// clump (Sun et al. 2018), and a pressure far above the flow's own would make them shake.
FN lane duct_reference(lane compression, real speed, real sound_speed) {
    lane most = lane(R(2.0) * speed * speed / kinematic_pressure(R(1.0), sound_speed));
    return select(compression > most, compression - most, negative_part(compression));
}

END_PORTABLE

#endif
