// Pressure and gravity change the velocity. Density diffusion is summed here too, since it needs the same
// one load from each neighbour.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/capillarity.h"
#include "sim/sph/terms/continuity.h"
#include "sim/sph/terms/mixture.h"
#include "sim/sph/terms/pressure.h"
#include "sim/sph/terms/viscosity.h"
#include "sim/sph/walls/impenetrable.h"

BEGIN_PASS(kick)

FN bool is_periodic() {
    return false;
}

FN bool is_rich() {
    return false;
}

#include "sim/sph/leapfrog/kick_body.h"

END_PASS
