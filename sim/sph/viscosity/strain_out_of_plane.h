// The parts of the strain that a 3D scene has besides, in an array that is free between rebuilds.
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/continuity.h"
#include "sim/sph/terms/pressure.h"
#include "sim/sph/terms/shifting.h"
#include "sim/sph/terms/strain_rate.h"
#include "sim/sph/terms/viscosity.h"

BEGIN_PASS(strain_out_of_plane)

FN bool is_in_plane() {
    return false;
}

FN void finish(uint particle, real4 sum) {
    fields.sorted_remainder.at[particle] = sum;
}

#include "sim/sph/viscosity/strain_body.h"

END_PASS
