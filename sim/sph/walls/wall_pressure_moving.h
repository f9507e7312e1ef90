// The walls' pressure, where a wall's acceleration counts against gravity.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/pressure.h"

BEGIN_PASS(wall_pressure_moving)

FN bool is_periodic() {
    return sizes.periodic != 0U;
}

FN bool walls_move() {
    return true;
}

FN bool is_rich() {
    return false;
}

#include "sim/sph/walls/wall_pressure_body.h"

END_PASS
