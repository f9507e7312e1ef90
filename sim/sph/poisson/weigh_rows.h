// The sums over fluid and walls that a particle's row of the pressure equation needs, and its length.
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/schedule.h"
#include "sim/sph/terms/continuity.h"
#include "sim/sph/terms/mixture.h"
#include "sim/sph/terms/projection.h"

BEGIN_PASS(weigh_rows)

FN bool is_rich() {
    return false;
}

#include "sim/sph/poisson/weigh_rows_body.h"

END_PASS
