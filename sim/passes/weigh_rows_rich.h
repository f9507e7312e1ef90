// The same sums as weigh_rows, with outlets or a viscous solve.
#include "sim/neighbours/lists.h"
#include "sim/physics/continuity.h"
#include "sim/physics/mixture.h"
#include "sim/physics/projection.h"
#include "sim/schemes/schedule.h"

BEGIN_PASS(weigh_rows_rich)

FN bool is_rich() {
    return true;
}

#include "sim/passes/weigh_rows_body.h"

END_PASS
