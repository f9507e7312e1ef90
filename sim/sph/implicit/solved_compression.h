// Include after PASS, since these use its arguments.
#include "sim/sph/surface/suction.h"

FN real solved_compression(uint particle) {
    real compressibility =
        compressibility_of(constants.sound_speed, solver.solve.at[0].span, constants.laplacian_scale);
    real change = compressibility * fields.solution.at[particle];
    // A step that is shorter than the span makes its share of the change.
    change *= time_step() / solver.solve.at[0].span;
    return without_suction(particle, fields.state.at[particle].compression + change);
}
