// Drags the fluid around the viewer's rod along with it. It follows the mouse, so it acts by the step, not by
// the second.
#include "sim/core/kernel.h"

PASS(stir)
ITEMS(sizes.places)
READS(state)
WRITES(velocity)

FN void run(uint particle) {
    if (!is_stepping() || !is_live(particle)) return;
    const real share = R(0.05);  // of the difference in velocity, on the axis
    Rod rod = tables.rod.at[0];
    real3 offset = fields.state.at[particle].position - real3(rod.point);
    real weight = share * wendland_shape(length(cross(offset, real3(rod.direction))) / rod.radius);
    real4 velocity = fields.velocity.at[particle];
    fields.velocity.at[particle] = velocity + weight * (rod.velocity - velocity);
}
