// Drags the fluid around a rod along with it. A hand sets the pace, so it acts by the step, not by the
// second.
#include "sim/core/kernel.h"
#include "sim/particles/arguments.h"

BEGIN_PASS(stir)

FN void run(uint particle) {
    if (!is_stepping(fields.tally) || particle >= fields.tally.at[0].particles) return;
    const real share = R(0.05);  // of the difference in velocity, on the axis
    Rod rod = fields.rod.at[0];
    real3 offset = real3(fields.position.at[particle]) - real3(rod.point);
    real weight = share * wendland_shape(length(cross(offset, real3(rod.direction))) / rod.point.w);
    real4 velocity = fields.velocity.at[particle];
    fields.velocity.at[particle] = velocity + weight * (rod.velocity - velocity);
}

END_PASS
