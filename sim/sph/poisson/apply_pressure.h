// Adds the solution to the compression.
#include "sim/particles/arguments.h"
#include "sim/sph/terms/projection.h"

BEGIN_PASS(apply_pressure)

#include "sim/sph/poisson/solved_compression.h"

FN void run(uint particle) {
    if (!is_stepping(fields.tally) || particle >= fields.tally.at[0].particles) return;
    fields.position.at[particle].w = solved_compression(particle);
}

END_PASS
