// The largest compression that a finished solve would give, by which begin_step judges the step.
#include "sim/sph/implicit/poisson.h"

PASS(peak_pressure)
ITEMS(sizes.places)
READS(state solution support ambient)

#include "sim/sph/implicit/solved_compression.h"

FN void run(uint particle) {
    if (solve_stage() != solve_done || !is_live(particle)) return;
    atomic_raise(control.tally.at[0].next_compression_bits, float_bits(solved_compression(particle)));
}
