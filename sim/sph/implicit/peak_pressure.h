// The largest compression that a finished solve would give, by which begin_step judges the step. A heavy
// particle swings more slowly under it, and so counts for less than the lightest fluid.
#include "sim/sph/implicit/poisson.h"

PASS(peak_pressure)
ITEMS(sizes.places)
READS(state solution support ambient properties)

#include "sim/sph/implicit/solved_compression.h"

FN void run(uint particle) {
    if (solve_stage() != solve_done || !is_live(particle)) return;
    real root_of_lightest = constants.sound_speed / constants.fastest_sound_speed;
    real density = has(feature_mixture) ? fields.properties.at[particle].density : R(1.0);
    real share = min(root_of_lightest * root_of_lightest / density, R(1.0));
    atomic_raise(control.tally.at[0].next_compression_bits, float_bits(share * solved_compression(particle)));
}
