// Leaves each particle's shear rate in `diffusion`, which is free between steps.
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/continuity.h"
#include "sim/sph/terms/pressure.h"
#include "sim/sph/terms/shifting.h"
#include "sim/sph/terms/strain_rate.h"
#include "sim/sph/terms/viscosity.h"

BEGIN_PASS(strain)

FN bool is_in_plane() {
    return true;
}

FN void finish(uint particle, real4 sum) {
    real3 rest = constants.dimensions > R(2.0) ? real3(fields.sorted_remainder.at[particle]) : real3(R(0.0));
    fields.diffusion.at[particle] = shear_rate_from(real3(sum), rest, sum.w, constants.dimensions);
}

#include "sim/sph/viscosity/strain_body.h"

END_PASS
