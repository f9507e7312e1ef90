// The drift for a fluid with artificial viscosity alone, which takes a sixth less arithmetic.
#include "sim/neighbours/lists.h"
#include "sim/physics/carry.h"
#include "sim/physics/continuity.h"
#include "sim/physics/kernel.h"
#include "sim/physics/mixture.h"
#include "sim/physics/viscosity.h"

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

#include "sim/passes/drift_body.h"

END_PASS
