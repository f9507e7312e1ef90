// The kick, with several fluids, surface tension, outlets or a viscous solve.
#include "sim/neighbours/lists.h"
#include "sim/physics/capillarity.h"
#include "sim/physics/continuity.h"
#include "sim/physics/impenetrable.h"
#include "sim/physics/kernel.h"
#include "sim/physics/mixture.h"
#include "sim/physics/pressure.h"
#include "sim/physics/viscosity.h"

BEGIN_PASS(kick_rich)

FN bool is_periodic() {
    return sizes.periodic != 0U;
}

FN bool is_rich() {
    return true;
}

#include "sim/passes/kick_body.h"

END_PASS
