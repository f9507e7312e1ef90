// The equation of state of a weakly compressible fluid, in terms of its compression e = rho / rho0 - 1.
#ifndef SPUME_SCENE_EQUATION_OF_STATE_H
#define SPUME_SCENE_EQUATION_OF_STATE_H

#include "sim/core/dialect/one_lane.h"

BEGIN_PORTABLE

// It is linear: p / rho0 = c² e, in m²/s².
FN real kinematic_pressure(real compression, real sound_speed) {
    return sound_speed * sound_speed * compression;
}

FN real compressed_density(real compression, real rest_density) {
    return rest_density * (R(1.0) + compression);
}

// V / V0
FN lane relative_volume(lane compression) {
    return quotient(R(1.0), R(1.0) + compression);
}

END_PORTABLE

#endif
