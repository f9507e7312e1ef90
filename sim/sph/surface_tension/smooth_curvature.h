// A Shepard filter of the curvature, which also extends it to the layers under the surface.
#include "sim/core/kernel.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/surface_tension/capillarity.h"

PASS(smooth_curvature)
PAIRS_OF(fluid, is_forcing())
READS(state properties normal raw_curvature)
WRITES(ambient)

#define LOADS(LOAD) \
    LOAD(State, state) LOAD(Properties, properties) LOAD(Normal, normal) LOAD(Real, raw_curvature)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane, curvature) SUM(lane, weight)
DECLARE_SUMS

#include "sim/sph/materials/phase.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane faces = select(dot(i.normal.direction, j.normal.direction) < opposed, R(1.0), is_same_fluid(i, j));
    lane weight = faces * j.normal.weight * wendland_quintic(pair.closeness);
    sums.curvature += weight * side_of(i, j) * j.raw_curvature;
    sums.weight += weight;
}

FN void finish(uint particle, Total total) {
    fields.ambient.at[particle].curvature = total.curvature / max(total.weight, R(0.01));
}
