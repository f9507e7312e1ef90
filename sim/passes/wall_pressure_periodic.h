// The walls' pressure, in a domain with a periodic axis.
#include "sim/neighbours/lists.h"
#include "sim/physics/kernel.h"
#include "sim/physics/pressure.h"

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

#include "sim/passes/wall_pressure_body.h"

END_PASS
