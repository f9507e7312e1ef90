// Sums how much the floating bodies beside a particle give way to a rise in its pressure.
#include "sim/sph/implicit/poisson.h"

PASS(wall_compliance)
PAIRS_OF(fluid, solve_stage() == solve_assembling)
READS(state wall_motion)
WRITES(compliance)

#define LOADS(LOAD) LOAD(State, state) LOAD(WallMotion, wall_motion)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane, compliance)
DECLARE_SUMS

FN void add_pair(INOUT(Sums) sums, Particle UNUSED(i), Particle j, Pair pair) {
    sums.compliance += compliance_term(pair, j.wall_motion.mobility);
}

FN void finish(uint particle, Total total) {
    fields.compliance.at[particle] = constants.gradient_scale / constants.laplacian_scale * total.compliance;
}
