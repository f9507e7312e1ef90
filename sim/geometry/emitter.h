// An inlet is a bundle of emitters. Each is a piston of wall elements that moves with the flow. When it has
// made room for a particle, it steps back and one takes that room, so the fluid never sees a gap.
#ifndef SPUME_GEOMETRY_EMITTER_H
#define SPUME_GEOMETRY_EMITTER_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

struct REAL4_ALIGNED Emitter {
    real4 mouth;  // on the inlet's plane
    real4 direction;
    real4 velocity;
    real pitch;  // the distance between its particles
    real material;

    real lead;      // how far the next particle is past the mouth; the piston is half a pitch before it
    real emitted;   // particles so far
    real is_fresh;  // 1 if this rebuild has a particle from it
    real temperature;
};

DECLARE_RECORDS(Emitter);

// In spacings. The first clears a wall that the inlet lies in, and the second is reached before that wall.
const real release_lead = R(0.05);
const real outlet_lead = R(0.3);

END_PORTABLE

#endif
