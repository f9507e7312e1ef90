// Smooths the normals, and extends them to the layers under the surface.
#include "sim/core/kernel.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/surface_tension/capillarity.h"

PASS(smooth_normals)
PAIRS_OF(fluid, is_forcing())
READS(state properties raw_normal)
WRITES(normal)

#define LOADS(LOAD) LOAD(State, state) LOAD(Properties, properties) LOAD(Normal, raw_normal)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane3, normal)
DECLARE_SUMS

#include "sim/sph/materials/phase.h"

// The far side of a thin sheet is left out.
FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane3 normal = side_of(i, j) * j.raw_normal.direction;
    lane weight = select(dot(i.raw_normal.direction, normal) < opposed, R(0.0),
                         j.raw_normal.weight * wendland_cubic(pair.closeness));
    sums.normal += weight * normal;
}

// Deep under the surface, the normal fades out.
FN void finish(uint particle, Total total) {
    fields.normal.at[particle] =
        Normal(total.normal / max(length(total.normal), R(0.01)), fields.raw_normal.at[particle].weight);
}
