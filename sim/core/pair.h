// Particle i and its neighbour j. The terms in this folder give what one pair adds to a sum over j, up to a
// factor that is the same for all pairs. In them, `shape` stands for F and `volume` for V_j.
#ifndef SPUME_CORE_PAIR_H
#define SPUME_CORE_PAIR_H

#include "sim/core/dialect/one_lane.h"

BEGIN_PORTABLE

struct Pair {
    lane3 offset;  // x_ij = x_i - x_j
    lane distance_squared;
    lane closeness;  // 1 - distance / support; 0 beyond the support
};

END_PORTABLE

#endif
