// The sums over fluid and walls that a particle's row of the pressure equation needs, and its length.
#include "sim/neighbours/lists.h"
#include "sim/physics/continuity.h"
#include "sim/physics/mixture.h"
#include "sim/physics/projection.h"
#include "sim/schemes/schedule.h"

BEGIN_PASS(weigh_rows)

FN bool is_rich() {
    return false;
}

#include "sim/passes/weigh_rows_body.h"

END_PASS
