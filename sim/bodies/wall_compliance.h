// Sums how much the floating bodies beside a particle give way to a rise in its pressure.
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/implicit/poisson.h"

BEGIN_PASS(wall_compliance)
PAIRS_OF(fluid)
READS(state wall_motion)
WRITES(compliance)

struct Particle {
    lane3 position;
    lane mobility;
};

FN Particle load(Entries entries) {
    Particle particle;
    particle.position = GATHER(state, entries).position;
    particle.mobility = GATHER(wall_motion, entries).mobility;
    return particle;
}

#define SUMS(SUM) SUM(lane, compliance)
DECLARE_SUMS

FN void add_pair(INOUT(Sums) sums, Particle UNUSED(i), Particle j, Pair pair) {
    sums.compliance += compliance_term(pair, j.mobility);
}

FN void finish(uint particle, Total total) {
    fields.compliance.at[particle] = constants.gradient_scale / constants.laplacian_scale * total.compliance;
}

FN bool is_due() {
    return solve_stage() == solve_assembling;
}

#include "sim/particles/neighbours/pair_loop.h"

END_PASS
