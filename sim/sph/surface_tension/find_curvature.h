// The curvature of each particle's own fluid: the divergence of the normals. Between two fluids, those of one
// side alone would give a moving drop a push that keeps it going.
#include "sim/core/kernel.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/surface_tension/capillarity.h"

PASS(find_curvature)
PAIRS_OF(fluid, is_forcing())
READS(state properties normal)
WRITES(raw_curvature)

#define LOADS(LOAD) LOAD(State, state) LOAD(Properties, properties) LOAD(Normal, normal)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane, numerator) SUM(lane, denominator) SUM(lane, own_side)
DECLARE_SUMS

#include "sim/sph/materials/phase.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane weight = j.normal.weight * wendland_cubic(pair.closeness);
    CurvatureTerm term = curvature_term(pair, weight, i.normal.direction, side_of(i, j) * j.normal.direction);
    sums.numerator += term.numerator;
    sums.denominator += term.denominator;
    sums.own_side += side_of(i, j) * term.denominator;
}

FN void finish(uint particle, Total total) {
    fields.raw_curvature.at[particle] = curvature_from(total.numerator, total.denominator, total.own_side,
                                                       constants.dimensions, constants.smoothing_length);
}
