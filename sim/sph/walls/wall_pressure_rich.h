// The walls' pressure, where each fluid has its own weight.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/pressure.h"

BEGIN_PASS(wall_pressure_rich)

FN bool is_periodic() {
    return sizes.periodic != 0U;
}

FN bool walls_move() {
    return sizes.first_driven_body < sizes.first_floating_body;
}

FN bool is_rich() {
    return true;
}

#include "sim/sph/walls/wall_pressure_body.h"

END_PASS
