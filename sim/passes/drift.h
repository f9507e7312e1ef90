// The new velocities compress and move the fluid, and viscosity acts on them.
#include "sim/neighbours/lists.h"
#include "sim/physics/carry.h"
#include "sim/physics/continuity.h"
#include "sim/physics/kernel.h"
#include "sim/physics/mixture.h"
#include "sim/physics/viscosity.h"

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

#include "sim/passes/drift_body.h"

END_PASS
