// The walls' pressure, where each fluid has its own weight.
#include "sim/neighbours/lists.h"
#include "sim/physics/kernel.h"
#include "sim/physics/pressure.h"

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

#include "sim/passes/wall_pressure_body.h"

END_PASS
