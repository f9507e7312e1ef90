// The new velocities compress and move the fluid, and viscosity acts on them.
#include "sim/core/compensated_sum.h"
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/continuity.h"
#include "sim/sph/terms/mixture.h"
#include "sim/sph/terms/viscosity.h"

BEGIN_PASS(drift)

FN bool has_laminar_viscosity() {
    return true;
}

FN bool is_periodic() {
    return false;
}

FN bool is_rich() {
    return false;
}

#include "sim/sph/leapfrog/drift_body.h"

END_PASS
