// The largest compression that a finished solve would give, by which begin_step judges the step.
#include "sim/particles/arguments.h"
#include "sim/sph/terms/projection.h"

BEGIN_PASS(find_pressure)

#include "sim/sph/poisson/solved_compression.h"

FN void run(uint particle) {
    if (stage_of(fields.tally) != solve_done || particle >= fields.tally.at[0].particles) return;
    atomic_raise(fields.tally.at[0].rising_bits, float_bits(solved_compression(particle)));
}

END_PASS
