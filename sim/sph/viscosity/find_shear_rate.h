// Each particle's shear rate, for a viscosity that depends on it, or for a frame.
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/viscosity/strain_rate.h"

PASS(find_shear_rate)
PAIRS_OF(fluid, lists_fit(sizes, control.tally.at[0]))
READS(state velocity)
WRITES(shear_rate)

#define LOADS(LOAD) LOAD(State, state) LOAD(Vector, velocity)
DECLARE_PARTICLE(state)
#define SUMS GRADIENT_SUMS
DECLARE_SUMS

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane weight =
        constants.gradient_scale * relative_volume(j.state.compression) * wendland_cubic(pair.closeness);
    ADD_TO_GRADIENT(sums, weight, pair.offset, i.velocity - j.velocity)
}

FN void finish(uint particle, Total total) {
    real3x3 gradient = real3x3(total.along_x, total.along_y, total.along_z) *
                       inverse_moment(symmetric_matrix(total.squares, total.products), constants.dimensions);
    fields.shear_rate.at[particle] = shear_rate_of(strain_rate_of(gradient, constants.dimensions));
}
