// An inlet is a bundle of emitters. Each is a piston of wall elements that moves with the flow. When it has
// made room for a particle, it steps back and one takes that room, so the fluid never sees a gap. A pump's
// does the reverse. An outlet with a level or air behind it has emitters too, with no pistons, which fill the
// gaps that open.
#ifndef SPUME_GEOMETRY_EMITTER_H
#define SPUME_GEOMETRY_EMITTER_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

struct REAL4_ALIGNED Emitter {
    real4 mouth;  // on the inlet's plane
    real4 direction;
    // Along the sides of its cell, over half of their lengths.
    real4 across;
    real4 upward;
    real4 velocity;
    real pitch;  // the distance between its particles
    real material;
    real carrier;  // 1 + the index of the body that it moves with, or 0
    real outlet;

    real lead;      // how far the next particle is past the mouth; the piston is half a pitch before it
    real emitted;   // particles so far
    real is_fresh;  // 1 if this rebuild has a particle from it
    real temperature;
};

DECLARE_RECORDS(Emitter);

// In spacings. The first clears a wall that the inlet lies in, and the second is reached before that wall.
const real release_lead = R(0.05);
const real outlet_lead = R(0.3);
// The same for a pump, and for fluid that comes in by an outlet, which must not be taken to leave.
const real intake_lead = R(0.35);
const real inflow_lead = R(0.1);

// The id of a particle that an emitter has taken, until the sort drops it.
const uint drawn_off = ~0U;

END_PORTABLE

#endif
