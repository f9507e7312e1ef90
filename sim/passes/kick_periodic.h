// The kick, in a domain with a periodic axis.
#include "sim/neighbours/lists.h"
#include "sim/physics/capillarity.h"
#include "sim/physics/continuity.h"
#include "sim/physics/impenetrable.h"
#include "sim/physics/kernel.h"
#include "sim/physics/mixture.h"
#include "sim/physics/pressure.h"
#include "sim/physics/viscosity.h"

BEGIN_PASS(kick_periodic)

FN bool is_periodic() {
    return true;
}

FN bool is_rich() {
    return false;
}

#include "sim/passes/kick_body.h"

END_PASS
