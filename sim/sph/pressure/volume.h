// Errors in the divergence add up, until the compression no longer says how close the particles are. So it is
// drawn to what the Shepard sum σ shows.
#ifndef SPUME_SPH_PRESSURE_VOLUME_H
#define SPUME_SPH_PRESSURE_VOLUME_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// A rate of compression, over U / h. `air` is the most of the kernel that may be air.
FN real volume_source(real shepard, real air, real compression) {
    const real disorder = R(0.01);  // the scatter of σ in fluid that is as dense as it should be
    const real rate = R(0.15);      // as fast as the flow's own changes, and no faster
    // Froth settles slowly, as real froth does.
    const real most_lack = R(0.02);
    // A particle that is wedged alone between solids has nothing to draw in, and would suck without end.
    const real least_filled = R(0.96);
    real excess = shepard - R(1.0) - compression;
    real lack = R(1.0) + compression - max(shepard + air, least_filled);
    return rate * (max(excess - disorder, R(0.0)) - clamp(lack - disorder, R(0.0), most_lack));
}

// Sparse fluid by the air loses its pressure, but does not pull itself together.
FN real with_volume_kept(real compression, real change, real exposure) {
    real changed = compression + change;
    return changed + exposure * max(min(compression, R(0.0)) - changed, R(0.0));
}

END_PORTABLE

#endif
