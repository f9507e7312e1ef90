// The parts of the strain that a 3D scene has besides, in an array that is free between rebuilds.
#include "sim/neighbours/lists.h"
#include "sim/physics/continuity.h"
#include "sim/physics/pressure.h"
#include "sim/physics/shifting.h"
#include "sim/physics/strain.h"
#include "sim/physics/viscosity.h"

BEGIN_PASS(strain_out_of_plane)

FN bool is_in_plane() {
    return false;
}

FN void finish(uint particle, real4 sum) {
    fields.sorted_remainder.at[particle] = sum;
}

#include "sim/materials/passes/strain_body.h"

END_PASS
