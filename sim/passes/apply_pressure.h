// Adds the solution to the compression.
#include "sim/arguments.h"
#include "sim/physics/projection.h"

BEGIN_PASS(apply_pressure)

#include "sim/passes/solved_compression.h"

FN void run(uint particle) {
    if (!is_stepping(fields.tally) || particle >= fields.tally.at[0].particles) return;
    fields.position.at[particle].w = solved_compression(particle);
}

END_PASS
