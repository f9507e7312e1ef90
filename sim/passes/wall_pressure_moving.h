// The walls' pressure, where a wall's acceleration counts against gravity.
#include "sim/neighbours/lists.h"
#include "sim/physics/kernel.h"
#include "sim/physics/pressure.h"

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

#include "sim/passes/wall_pressure_body.h"

END_PASS
