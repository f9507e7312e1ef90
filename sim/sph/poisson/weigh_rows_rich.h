// The same sums as weigh_rows, with outlets or a viscous solve.
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/schedule.h"
#include "sim/sph/terms/continuity.h"
#include "sim/sph/terms/mixture.h"
#include "sim/sph/terms/projection.h"

BEGIN_PASS(weigh_rows_rich)

FN bool is_rich() {
    return true;
}

#include "sim/sph/poisson/weigh_rows_body.h"

END_PASS
