// Adds the solution to the compression.
#include "sim/sph/implicit/poisson.h"

PASS(apply_pressure)
ITEMS(sizes.places)
READS(solution support ambient)
WRITES(state)

#include "sim/sph/implicit/solved_compression.h"

FN void run(uint particle) {
    if (!is_stepping() || !is_live(particle)) return;
    fields.state.at[particle].compression = solved_compression(particle);
}
