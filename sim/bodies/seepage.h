// No particle fits between a body and the floor that it rests on, but water would seep in. So the dry part of
// such a gap has the mean piezometric head of the fluid along its rim, for the share of the rim that is wet.
// That is Archimedes' force in still water, and half of the upstream pressure under a dam.
#ifndef SPUME_BODIES_SEEPAGE_H
#define SPUME_BODIES_SEEPAGE_H

#include "sim/particles/rigid.h"

BEGIN_PORTABLE

// In spacings. Particles fill a wider gap by themselves.
const real widest_seep = R(2.0);

// For Wetting::cover, from the gap of an element's ball and its radius, in spacings. `facing` is the cosine
// between the element's normal and the way to the other solid.
FN real cover_of(real gap, real radius, real facing) {
    if (facing > R(0.7)) return clamp(widest_seep - gap, R(0.0), R(1.0));
    real nearness = max(R(1.0) - (gap + radius) / widest_seep, R(0.0));
    return -nearness * nearness;
}

// `weight` is the compression that the densest fluid gains, at rest, from the body's centre to the element.
FN real compression_in_gap(real head, real density, real weight) {
    return max(head + density * weight, R(0.0));
}

// An element's part in the sums: the head, the wet rim, the rim that lies under the fluid, and the density.
FN real4 rim_sums(Wetting wetting, real weight, bool is_under) {
    // In the corner that it stands in, shallow water fills only half of what would wet it.
    real wet = min(R(2.0) * wetting.share, R(1.0));
    return real4(wet * (wetting.compression - wetting.density * weight), wet, is_under ? R(1.0) : wet,
                 wet * wetting.density);
}

FN void take_rim_sums(INOUT(Rigid) body, real4 sums) {
    real4 means = sums.y > R(1.0e-6) ? sums / sums.y : real4(R(0.0));
    body.seep_head = means.x;
    body.seep_share = sums.y / max(sums.z, R(1.0e-6));
    body.seep_density = means.w;
}

END_PORTABLE

#endif
