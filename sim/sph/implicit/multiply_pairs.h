// The product of the matrix and the operand, straight from the lists. A GPU works out an entry faster than it
// could load one.
#include "sim/sph/implicit/poisson.h"
#include "sim/sph/materials/mixture.h"

PASS(multiply_pairs)
PAIRS_OF(fluid, control.tally.at[0].multiplying != 0U)
READS(state properties stiffening operand row_sum)
WRITES(product)
VARIANTS(periodic mixture implicit_viscosity)

#define LOADS(LOAD) LOAD(State, state) LOAD(Properties, properties) LOAD(Real, stiffening) LOAD(Real, operand)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane, outflow)
DECLARE_SUMS

#include "sim/sph/implicit/coupling.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    sums.outflow += coupling_between(i, j, pair.closeness) * (i.operand - j.operand);
}

FN void finish(uint particle, Total total) {
    fields.product.at[particle] = total.outflow + fields.row_sum.at[particle] * fields.operand.at[particle];
}
