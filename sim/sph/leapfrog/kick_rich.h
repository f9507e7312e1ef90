// The kick, with several fluids, surface tension, outlets or a viscous solve.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/capillarity.h"
#include "sim/sph/terms/continuity.h"
#include "sim/sph/terms/mixture.h"
#include "sim/sph/terms/pressure.h"
#include "sim/sph/terms/viscosity.h"
#include "sim/sph/walls/impenetrable.h"

BEGIN_PASS(kick_rich)

FN bool is_periodic() {
    return sizes.periodic != 0U;
}

FN bool is_rich() {
    return true;
}

#include "sim/sph/leapfrog/kick_body.h"

END_PASS
