// Where floating bodies meet other solids. A solid's number is 1 + its index as a body, or 0 if it is none.
#ifndef SPUME_PARTICLES_CONTACT_H
#define SPUME_PARTICLES_CONTACT_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

// Of the ball behind one element.
struct Touch {
    real3 normal;  // out of the other
    real gap;
    real3 arm;
    real other;
};

struct Contact {
    real3 normal;
    real parting_speed;  // the least at which the two must part
    real3 arm;
    real other;
    real3 other_arm;
    real element;   // 1 + its index in the body; 0 in an empty slot
    real3 sliding;  // of belts: the velocity of this surface along itself, less the other's
    real grip;      // Coulomb's coefficient
    // The impulses so far in this step, across the normal and along it.
    real3 friction;
    real impulse;
    real3 change;  // of their sum, in the last round
    real held;     // the force along the normal that this step began with
};

// A body keeps its deepest contact for each octant and each axis of the normal. Each slot has a key, and the
// keys after the last have a bit for each slot that is in use, that bounces, and that is idle.
const uint contact_slots = 24U;
const uint contact_stride = 32U;
const uint contact_index_bits = 22U;

// In spacings. An overlap up to this is left alone, so that a body at rest stays so.
const real contact_slop = R(0.01);

DECLARE_RECORDS(Touch);
DECLARE_RECORDS(Contact);

END_PORTABLE

#endif
