// Sums how much the floating bodies beside a particle give way to a rise in its pressure.
#include "sim/core/pair.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/projection.h"

BEGIN_PASS(yield_rows)

struct Particle {
    lane3 position;
    lane mobility;
};

FN Particle load(Entries entries) {
    Particle particle;
    particle.position = lane3(gather(fields.position, entries));
    particle.mobility = gather(fields.acceleration, entries).w;
    return particle;
}

FN lane4 add_pair(lane4 sum, Particle UNUSED(i), Particle j, Pair pair) {
    return sum + lane4(R(0.0), R(0.0), R(0.0), yielding_term(pair, j.mobility));
}

FN void finish(uint particle, real4 sum) {
    fields.yielding.at[particle] = constants.gradient_scale / constants.laplacian_scale * sum.w;
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(item, stage_of(fields.tally) == solve_assembling, sizes.periodic != 0U);
}

END_PASS
