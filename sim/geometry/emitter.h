// An inlet is a bundle of emitters. Each is a column of wall particles that moves with the flow. When the
// first has come out, a fluid particle takes its place and the column steps back, so the fluid never sees a
// gap.
#ifndef SPUME_GEOMETRY_EMITTER_H
#define SPUME_GEOMETRY_EMITTER_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

struct REAL4_ALIGNED Emitter {
    real4 mouth;  // on the inlet's plane
    real4 direction;
    real pitch;  // the distance between its particles
    real material;

    real lead;         // how far the first particle is past the mouth
    real emitted;      // particles so far
    real is_fresh;     // 1 if this rebuild has a particle from it
    real listed_lead;  // at the last rebuild
};

DECLARE_RECORDS(Emitter);

// In spacings. The first clears a wall that the inlet lies in, and the second is reached before that wall.
const real release_lead = R(0.15);
const real outlet_lead = R(0.25);

END_PORTABLE

#endif
