// The drift for a fluid with artificial viscosity alone, which takes a sixth less arithmetic.
#include "sim/core/compensated_sum.h"
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/continuity.h"
#include "sim/sph/terms/mixture.h"
#include "sim/sph/terms/viscosity.h"

BEGIN_PASS(drift_inviscid)

FN bool has_laminar_viscosity() {
    return false;
}

FN bool is_periodic() {
    return false;
}

FN bool is_rich() {
    return false;
}

#include "sim/sph/leapfrog/drift_body.h"

END_PASS
