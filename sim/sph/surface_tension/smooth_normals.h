// Smooths the normals, and extends them to the layers under the surface.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/schedule.h"
#include "sim/sph/surface_tension/capillarity.h"

BEGIN_PASS(smooth_normals)
PAIRS_OF(fluid)
READS(state properties raw_normal)
WRITES(normal)

#include "sim/sph/materials/phase.h"

struct Particle {
    lane3 position;
    NormalLanes normal;
    Phase phase;
};

FN Particle load(Entries entries) {
    Particle particle;
    particle.position = GATHER(state, entries).position;
    particle.normal = GATHER(raw_normal, entries);
    particle.phase = load_phase(entries);
    return particle;
}

#define SUMS(SUM) SUM(lane3, normal)
DECLARE_SUMS

// The far side of a thin sheet is left out.
FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane weight = is_same_fluid(i.phase, j.phase) * j.normal.weight * wendland_cubic(pair.closeness);
    weight = select(dot(i.normal.direction, j.normal.direction) < R(0.0), R(0.0), weight);
    sums.normal += weight * j.normal.direction;
}

// Deep under the surface, the normal fades out.
FN void finish(uint particle, Total total) {
    fields.normal.at[particle] =
        Normal(total.normal / max(length(total.normal), R(0.01)), fields.raw_normal.at[particle].weight);
}

FN bool is_due() {
    return is_about_to_step(sizes, control.clock.at[0], control.tally.at[0]);
}

#include "sim/particles/neighbours/pair_loop.h"

END_PASS
