// A Shepard filter of the curvature, which also extends it to the layers under the surface.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/schedule.h"
#include "sim/sph/surface_tension/capillarity.h"

BEGIN_PASS(smooth_curvature)
PAIRS_OF(fluid)
READS(state properties normal raw_curvature)
WRITES(ambient)

#include "sim/sph/materials/phase.h"

struct Particle {
    lane3 position;
    lane curvature;
    lane weight;
    Phase phase;
};

FN Particle load(Entries entries) {
    Particle particle;
    particle.position = GATHER(state, entries).position;
    particle.curvature = GATHER(raw_curvature, entries);
    particle.weight = GATHER(normal, entries).weight;
    particle.phase = load_phase(entries);
    return particle;
}

#define SUMS(SUM) SUM(lane, curvature) SUM(lane, weight)
DECLARE_SUMS

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane weight = is_same_fluid(i.phase, j.phase) * j.weight * wendland_quintic(pair.closeness);
    sums.curvature += weight * j.curvature;
    sums.weight += weight;
}

FN void finish(uint particle, Total total) {
    fields.ambient.at[particle].curvature = total.curvature / max(total.weight, R(0.01));
}

FN bool is_due() {
    return is_about_to_step(sizes, control.clock.at[0], control.tally.at[0]);
}

#include "sim/particles/neighbours/pair_loop.h"

END_PASS
