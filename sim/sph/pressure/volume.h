// Errors in the divergence add up, until the compression no longer says how close the particles are. So it is
// drawn to what the Shepard sum σ shows.
#ifndef SPUME_SPH_PRESSURE_VOLUME_H
#define SPUME_SPH_PRESSURE_VOLUME_H

#include "sim/sph/moment.h"

BEGIN_PORTABLE

// From 0 in a lattice, however it is strained, to 1 where particles slide past each other. `slope` is h |∇σ|,
// which a lattice has none of, and `relative_speed` that of the neighbours, over U. A lower onset
// damps waves and eddies, and the implicit scheme, whose circulation is the stronger, needs it.
FN real mixing_of(real slope, real relative_speed, bool is_implicit) {
    real onset = is_implicit ? R(0.0032) : R(0.005);
    return clamp(slope / onset - R(1.0), R(0.0), R(1.0)) * min(R(2000.0) * relative_speed, R(1.0));
}

// A strained lattice, or one beside a wall, is this far off in σ, and correcting that would damp waves. In
// fluid that mixes, so much of an error in density would drive a circulation.
const real shepard_bias = R(0.01);

// σ reads high where particles close up into rows, and the fluid would swell under every crest. That comes of
// the kernel's r³ term. tr M / d measures the density too, with -3/d times that error, so the two tell its
// size. `trace` counts the solid's share, as σ does.
FN real false_crowding(real shepard, real trace, real compression, real dimensions) {
    return clamp(dimensions / (dimensions + R(3.0)) * (shepard - trace - compression), R(0.0), shepard_bias);
}

// A rate of compression, over U / h. `unseen` is the most of the kernel that σ may rightly lack, as by the
// air, and `overseen` the most that it may rightly have too much. An outlet's suction may have `thinned` it.
FN real volume_source(real shepard, real unseen, real overseen, real compression, real mixing, real thinned) {
    const real rate = R(0.15);  // as fast as the flow's own changes, and no faster
    // Froth settles slowly, as real froth does.
    const real most_lack = R(0.02);
    // A particle that is wedged alone between solids has nothing to draw in, and would suck without end.
    const real least_filled = R(0.96);
    // Of `overseen`. With none, a slow circulation lives on, and with a half, steep waves are damped.
    const real sure = R(0.33);
    real excess = shepard - overseen - R(1.0) - compression;
    real lack = R(1.0) + compression - max(shepard - sure * overseen + unseen, least_filled - thinned);
    real within_bias = clamp(excess, R(0.0), shepard_bias) - clamp(lack, R(0.0), shepard_bias);
    return rate * (max(excess - shepard_bias, R(0.0)) - clamp(lack - shepard_bias, R(0.0), most_lack) +
                   mixing * within_bias);
}

// The sum for the divergence takes the share M:E of the strain for expansion. Below the surface that would
// feed a vortex, and all of it is taken back. By the air it feeds the implicit scheme's waves, but taking all
// of it back would damp them.
FN real false_expansion(real3x3 moment, real3x3 correction, real3x3 strain_rate, real exposure) {
    const real by_air = R(0.25);
    return trace_of((real3x3(R(1.0)) - correction + by_air * exposure * moment) * strain_rate);
}

// Sparse fluid by the air loses its pressure, but pulls itself together only by the `cohesion` of its surface
// tension.
FN real with_volume_kept(real compression, real change, real exposure, real cohesion) {
    real changed = compression + change;
    return changed + exposure * max(min(compression, -cohesion) - changed, R(0.0));
}

END_PORTABLE

#endif
