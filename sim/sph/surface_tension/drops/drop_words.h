// Tension gives a closed surface no net force, but errors in the curvature do, and they would propel a drop
// through another fluid. So that force is summed over each drop, and taken back. A drop is what hangs
// together of one material, and meets no wall, air or outlet.
#ifndef SPUME_SPH_SURFACE_TENSION_DROPS_DROP_WORDS_H
#define SPUME_SPH_SURFACE_TENSION_DROPS_DROP_WORDS_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

// The sums are in fixed point, so that they do not depend on the order of the threads. Each particle of a
// drop has two fields to add: see pull_drops.h. Their vectors nearly cancel, so they may wrap round
// meanwhile.
const uint pull_word = 0U;
const uint area_word = 4U;
const real vector_unit = R(1.0) / R(16777216.0);
const real pull_weight_unit = R(1.0) / R(131072.0);
const real area_weight_unit = R(1.0) / R(1024.0);

// Jumps count in the flow's dynamic pressure, since as compressions they would depend on the sound speed.
FN real jump_unit(real flow_speed, real sound_speed) {
    return max(flow_speed * flow_speed / (sound_speed * sound_speed), R(1.0e-30));
}

END_PORTABLE

#endif
