// The curl of the velocity, in 1/s.
#ifndef SPUME_ANALYSIS_CURL_H
#define SPUME_ANALYSIS_CURL_H

#include "sim/core/pair.h"

BEGIN_PORTABLE

// ω_i = Σ V_j F x_ij × v_ij, over fluid neighbours (Monaghan 1992).
FN lane3 vorticity_term(Pair pair, lane shape, lane volume, lane3 relative_velocity) {
    lane3 x = pair.offset;
    lane3 v = relative_velocity;
    return shape * volume * lane3(x.y * v.z - x.z * v.y, x.z * v.x - x.x * v.z, x.x * v.y - x.y * v.x);
}

END_PORTABLE

#endif
