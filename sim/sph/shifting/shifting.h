// Particle shifting, which moves particles from where they crowd to where they are sparse (Sun et al. 2017).
#ifndef SPUME_SPH_SHIFTING_SHIFTING_H
#define SPUME_SPH_SHIFTING_SHIFTING_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// δx = -D t ∇σ. It is a diffusion, whose strength follows `travel`: how far the neighbours have moved
// relative to the particle in the time t (Michel et al. 2022). Much weaker, and sheared particles
// form strings; much stronger, and it feeds waves.
FN real3 shift_from(real3 minus_gradient, real travel, real smoothing_length) {
    const real strength = R(50.0);
    const real stable = R(0.4);  // about half of what overshoots beside a wall
    const real furthest = R(1.5);
    real3 shift = smoothing_length * min(strength * travel, stable * smoothing_length) * minus_gradient;
    return shift * min(R(1.0), furthest * travel / max(length(shift), R(1.0e-30)));
}

// A lattice that is stretched has no gradient, and would collapse into lines. So once it is uneven, each
// particle is nudged in a direction of its own, by this share of its travel.
FN real3 nudge_of(uint id, real unevenness, real dimensions) {
    // The bits of a multiplicative hash (Knuth), mixed once.
    uint bits = id * 2654435761U;
    bits = (bits ^ (bits >> 15U)) * 2654435761U;
    real3 direction =
        real3(real(bits >> 22U), real((bits >> 12U) & 1023U), real((bits >> 2U) & 1023U)) / R(1023.0) -
        R(0.5);
    if (dimensions < R(3.0)) direction.z = R(0.0);
    return clamp(R(10.0) * (unevenness - R(0.04)), R(0.0), R(0.5)) * direction;
}

// Near the air the gradient points into it, and shifting would swell the fluid. Where the surface's normal is
// known, and so not zero, particles are still shifted along the surface.
FN real3 shift_near_surface(real3 shift, real exposure, real3 normal) {
    return (R(1.0) - exposure) * shift +
           exposure * (dot(normal, normal) * shift - dot(shift, normal) * normal);
}

// There, only particles that are closer than a spacing move each other apart. That cannot swell the fluid,
// and keeps a wave's surface from clumping. `spacing` is in support radii, and `travel` in spacings.
FN lane3 crowding_term(Pair pair, real spacing) {
    return max(pair.closeness - (R(1.0) - spacing), R(0.0)) * pair.offset;
}

FN real3 shift_apart(real3 crowding, real travel) {
    return R(2.0) * travel * crowding;
}

// How much of the mixing of momentum by shifts is undone. It matters only beside a real viscosity. A particle
// that is pressed against a wall does not make its shift, and would be sped up without end.
FN real unmixing_share(real laminar, real open_share) {
    return laminar * clamp((open_share - R(0.66)) / R(0.06), R(0.0), R(1.0));
}

END_PORTABLE

#endif
