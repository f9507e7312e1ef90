// The drift, in a domain with a periodic axis.
#include "sim/neighbours/lists.h"
#include "sim/physics/carry.h"
#include "sim/physics/continuity.h"
#include "sim/physics/kernel.h"
#include "sim/physics/mixture.h"
#include "sim/physics/viscosity.h"

BEGIN_PASS(drift_periodic)

FN bool has_laminar_viscosity() {
    return true;
}

FN bool is_periodic() {
    return true;
}

FN bool is_rich() {
    return false;
}

#include "sim/passes/drift_body.h"

END_PASS
