// The drift, where each particle has its own density and viscosity.
#include "sim/neighbours/lists.h"
#include "sim/physics/carry.h"
#include "sim/physics/continuity.h"
#include "sim/physics/kernel.h"
#include "sim/physics/mixture.h"
#include "sim/physics/viscosity.h"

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

#include "sim/passes/drift_body.h"

END_PASS
