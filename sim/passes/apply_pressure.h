// Adds the solution to the compression. Air would rush in before the fluid bore any suction.
#include "sim/arguments.h"
#include "sim/physics/projection.h"

BEGIN_PASS(apply_pressure)

FN void run(uint particle) {
    if (!is_stepping(fields.tally) || particle >= fields.tally.at[0].particles) return;
    real softness = softness_of(constants.sound_speed, fields.clock.at[0].step, constants.laplacian_scale);
    real change = softness * (fields.solution.at[particle] - fields.solve.at[0].mean);
    real compression = fields.position.at[particle].w + change;
    fields.position.at[particle].w = sizes.free_surface != 0U ? max(compression, R(0.0)) : compression;
}

END_PASS
