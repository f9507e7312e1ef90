// Pressure and gravity change the velocity. Density diffusion is summed here too, since it needs the same
// one load from each neighbour.
#include "sim/neighbours/lists.h"
#include "sim/physics/capillarity.h"
#include "sim/physics/continuity.h"
#include "sim/physics/impenetrable.h"
#include "sim/physics/kernel.h"
#include "sim/physics/mixture.h"
#include "sim/physics/pressure.h"
#include "sim/physics/viscosity.h"

BEGIN_PASS(kick)

FN bool is_periodic() {
    return false;
}

FN bool is_rich() {
    return false;
}

#include "sim/passes/kick_body.h"

END_PASS
