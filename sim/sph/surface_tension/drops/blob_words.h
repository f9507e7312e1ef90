// A blob is all the fluid that hangs together in air. Pressure and tension cannot move a free one, nor drive
// one along an even, flat wall, but their errors would. So each particle keeps what they have given it, its
// inner kick, and the sum of that over a blob is taken back from all its particles alike. That leaves its
// shape alone.
#ifndef SPUME_SPH_SURFACE_TENSION_DROPS_BLOB_WORDS_H
#define SPUME_SPH_SURFACE_TENSION_DROPS_BLOB_WORDS_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

// The sums are four fours of words, in fixed point. Speeds count in the flow's.
//   the momentum of the inner kicks, and the count of particles
//   the momentum, and the mass
//   the footings' normals, and their count
//   their wetting, its square, and their grip
const uint blob_quads = 4U;
const real kick_units = R(131072.0);
const real blob_units = R(2048.0);
// The sums of a larger one could overflow, and its errors cancel.
const real largest_blob = R(500000.0);

END_PORTABLE

#endif
