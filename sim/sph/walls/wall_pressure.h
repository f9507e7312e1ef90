// Gives each wetted wall particle the pressure that holds the fluid beside it: the fluid's own, continued
// hydrostatically, and no suction if there is air to let in (Adami, Hu and Adams 2012).
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/pressure.h"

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

#include "sim/sph/walls/wall_pressure_body.h"

END_PASS
