// Leaves each particle's shear rate in `diffusion`, which is free between steps.
#include "sim/neighbours/lists.h"
#include "sim/physics/continuity.h"
#include "sim/physics/pressure.h"
#include "sim/physics/shifting.h"
#include "sim/physics/strain.h"
#include "sim/physics/viscosity.h"

BEGIN_PASS(strain)

FN bool is_in_plane() {
    return true;
}

FN void finish(uint particle, real4 sum) {
    real3 rest = constants.dimensions > R(2.0) ? real3(fields.sorted_remainder.at[particle]) : real3(R(0.0));
    fields.diffusion.at[particle] = shear_rate_from(real3(sum), rest, sum.w, constants.dimensions);
}

#include "sim/materials/passes/strain_body.h"

END_PASS
