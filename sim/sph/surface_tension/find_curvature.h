// The curvature of each particle's own fluid: the divergence of the normals.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/schedule.h"
#include "sim/sph/surface_tension/capillarity.h"

BEGIN_PASS(find_curvature)
PAIRS_OF(fluid)
READS(state properties normal)
WRITES(raw_curvature)

#include "sim/sph/materials/phase.h"

struct Particle {
    lane3 position;
    NormalLanes normal;
    Phase phase;
};

FN Particle load(Entries entries) {
    Particle particle;
    particle.position = GATHER(state, entries).position;
    particle.normal = GATHER(normal, entries);
    particle.phase = load_phase(entries);
    return particle;
}

#define SUMS(SUM) SUM(lane3, fraction)
DECLARE_SUMS

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane weight = is_same_fluid(i.phase, j.phase) * j.normal.weight * wendland_cubic(pair.closeness);
    sums.fraction += curvature_term(pair, weight, i.normal.direction, j.normal.direction);
}

FN void finish(uint particle, Total total) {
    fields.raw_curvature.at[particle] =
        curvature_from(real2(total.fraction), constants.dimensions, constants.smoothing_length);
}

FN bool is_due() {
    return is_about_to_step(sizes, control.clock.at[0], control.tally.at[0]);
}

#include "sim/particles/neighbours/pair_loop.h"

END_PASS
