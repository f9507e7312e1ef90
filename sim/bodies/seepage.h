// No particle fits between a body and the floor that it rests on, but water would seep in. So the dry part of
// such a gap has the mean piezometric head of the fluid along its rim, for the share of the rim that is wet.
// That is Archimedes' force in still water, and half of the upstream pressure under a dam.
#ifndef SPUME_BODIES_SEEPAGE_H
#define SPUME_BODIES_SEEPAGE_H

#include "sim/particles/rigid.h"

BEGIN_PORTABLE

// In spacings. Particles fill a wider gap by themselves.
const real widest_seep = R(2.0);

// For Wetting::cover. `facing` is the cosine between the element's normal and the way to the other solid.
FN real cover_of(real gap_in_spacings, real facing) {
    if (gap_in_spacings >= widest_seep) return R(0.0);
    return facing > R(0.7) ? min(widest_seep - gap_in_spacings, R(1.0)) : -R(1.0);
}

// `weight` is the compression that still fluid gains from the body's centre to the element.
FN real seeping_compression(Wetting wetting, real weight, real head, real share) {
    return max(wetting.cover, R(0.0)) * (R(1.0) - wetting.share) * share * max(head + weight, R(0.0));
}

// An element's part in the sums: the head, the wet rim, and the rim that lies below the last head.
FN real4 rim_sums(Wetting wetting, real weight, real head) {
    if (wetting.cover >= R(0.0)) return real4(R(0.0));
    real below = head + weight > R(0.0) ? R(1.0) : wetting.share;
    return real4(wetting.share * (wetting.compression - weight), wetting.share, below, R(0.0));
}

FN void take_rim_sums(INOUT(Rigid) body, real4 sums) {
    bool is_wet = sums.y > R(1.0e-6);
    body.seep_head = is_wet ? sums.x / sums.y : R(0.0);
    body.seep_share = is_wet ? sums.y / sums.z : R(0.0);
}

END_PORTABLE

#endif
