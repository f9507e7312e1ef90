// Gives each wetted wall particle the pressure that holds the fluid beside it: the fluid's own, continued
// hydrostatically, and no suction if there is air to let in (Adami, Hu and Adams 2012).
#include "sim/neighbours/lists.h"
#include "sim/physics/kernel.h"
#include "sim/physics/pressure.h"

BEGIN_PASS(wall_pressure)

FN bool is_periodic() {
    return false;
}

FN bool walls_move() {
    return false;
}

FN bool is_rich() {
    return false;
}

#include "sim/passes/wall_pressure_body.h"

END_PASS
