// The curvature of each particle's own fluid: the divergence of the normals.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/schedule.h"
#include "sim/sph/surface_tension/capillarity.h"

BEGIN_PASS(find_curvature)
PAIRS_OF(fluid, is_about_to_step(sizes, control.clock.at[0], control.tally.at[0]))
READS(state properties normal)
WRITES(raw_curvature)

#define LOADS(LOAD) LOAD(State, state) LOAD(Properties, properties) LOAD(Normal, normal)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane3, fraction)
DECLARE_SUMS

#include "sim/sph/materials/phase.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane weight = is_same_fluid(i, j) * j.normal.weight * wendland_cubic(pair.closeness);
    sums.fraction += curvature_term(pair, weight, i.normal.direction, j.normal.direction);
}

FN void finish(uint particle, Total total) {
    fields.raw_curvature.at[particle] =
        curvature_from(real2(total.fraction), constants.dimensions, constants.smoothing_length);
}

#include "sim/particles/neighbours/pair_loop.h"

END_PASS
