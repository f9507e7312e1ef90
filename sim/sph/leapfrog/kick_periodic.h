// The kick, in a domain with a periodic axis.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/capillarity.h"
#include "sim/sph/terms/continuity.h"
#include "sim/sph/terms/mixture.h"
#include "sim/sph/terms/pressure.h"
#include "sim/sph/terms/viscosity.h"
#include "sim/sph/walls/impenetrable.h"

BEGIN_PASS(kick_periodic)

FN bool is_periodic() {
    return true;
}

FN bool is_rich() {
    return false;
}

#include "sim/sph/leapfrog/kick_body.h"

END_PASS
