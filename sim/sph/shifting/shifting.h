// Particle shifting, which moves particles from where they crowd to where they are sparse (Sun et al. 2017).
#ifndef SPUME_SPH_SHIFTING_SHIFTING_H
#define SPUME_SPH_SHIFTING_SHIFTING_H

#include "sim/core/kernel.h"
#include "sim/sph/pressure/continuity.h"

BEGIN_PORTABLE

// The tensile correction (Monaghan 2000), which separates a close pair although its F x_ij vanishes. It is
// off in confined fluid under pressure, where compression_by_shift would take back too much with it and the
// fluid would collapse.
FN lane close_pair_gain(lane volume, bool is_confined) {
    lane gain = lane(R(0.2));
    return is_confined ? select(volume > R(1.0), gain, lane(R(0.0))) : gain;
}

// Down the gradient of the particles' concentration: -∇C = Σ V_j F (1 + gain (W / W(Δx))⁴) x_ij
FN lane3 concentration_gradient_term(Pair pair, lane shape, lane volume, real kernel_at_spacing, lane gain) {
    lane nearness = wendland_quintic(pair.closeness) * (R(1.0) / kernel_at_spacing);
    lane squared = nearness * nearness;
    return shape * volume * (R(1.0) + gain * squared * squared) * pair.offset;
}

// δx = -2 h U dt ∇C, for the largest speed U. It is a diffusion, and so has a limit on its step.
FN real3 shift_from(real3 minus_gradient, real travel, real smoothing_length) {
    real3 shift = smoothing_length * min(R(2.0) * travel, R(0.25) * smoothing_length) * minus_gradient;
    return shift * min(R(1.0), R(0.5) * travel / max(length(shift), R(1.0e-30)));
}

// The flow compressed the fluid when it crowded the particles, and the shift takes that back: δe = 2 δx·∇C
// (Sun et al. 2019). Suction would tear the fluid, so this ends at e = 0: at once if there is air, or the
// fluid near its surface would swell.
FN real compression_by_shift(real3 shift, real3 minus_gradient, real compression, bool meets_air) {
    real share = meets_air ? R(1.0) : min(compression / R(0.002), R(1.0));
    return compression > R(0.0) ? R(-2.0) * dot(shift, minus_gradient) * share : R(0.0);
}

// Shifts and errors in the divergence add up, until the fluid collapses or its pressure runs away. So the
// compression is drawn to what the position divergence shows, in 1/s. Disorder alone makes up to 2%.
FN real volume_relaxation_rate(real divergence, bool lacks_neighbours, real passing_rate) {
    real excess = divergence - clamp(divergence, R(0.98), R(1.02));
    return R(0.3) * passing_rate * (lacks_neighbours ? max(excess, R(0.0)) : excess);
}

// Near a free surface the gradient points into the air, and shifting would swell the fluid until no
// particle was full enough to be shifted. The position divergence is 1 in a full lattice.
FN real share_under_surface(real divergence) {
    return clamp((divergence - R(0.99)) / R(0.02), R(0.0), R(1.0));
}

// Where the surface's normal is known, and so not zero, particles are still shifted along the surface.
FN real3 shift_near_surface(real3 shift, real divergence, real3 normal) {
    real share = share_under_surface(divergence);
    return share * shift + (R(1.0) - share) * (dot(normal, normal) * shift - dot(shift, normal) * normal);
}

END_PORTABLE

#endif
