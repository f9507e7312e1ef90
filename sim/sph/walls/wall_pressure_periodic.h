// The walls' pressure, in a domain with a periodic axis.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/pressure.h"

BEGIN_PASS(wall_pressure_periodic)

FN bool is_periodic() {
    return true;
}

FN bool walls_move() {
    return false;
}

FN bool is_rich() {
    return false;
}

#include "sim/sph/walls/wall_pressure_body.h"

END_PASS
