// The drift, where each particle has its own density and viscosity.
#include "sim/core/compensated_sum.h"
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/continuity.h"
#include "sim/sph/terms/mixture.h"
#include "sim/sph/terms/viscosity.h"

BEGIN_PASS(drift_rich)

FN bool has_laminar_viscosity() {
    return sizes.viscous_solve == 0U;
}

FN bool is_periodic() {
    return sizes.periodic != 0U;
}

FN bool is_rich() {
    return true;
}

#include "sim/sph/leapfrog/drift_body.h"

END_PASS
