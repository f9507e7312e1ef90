// Each particle's shear rate, from the velocities around it and those that no-slip walls extrapolate.
#include "sim/core/kernel.h"
#include "sim/sph/pressure/continuity.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/viscosity/strain_rate.h"
#include "sim/sph/walls/no_slip.h"

PASS(find_shear_rate)
PAIRS_OF(fluid, lists_fit(sizes, control.tally.at[0]))
READS(state kicked)
WRITES(shear_rate)

#define LOADS(LOAD) LOAD(State, state) LOAD(Kicked, kicked)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane3, in_plane) SUM(lane3, out_of_plane) SUM(lane, position_divergence)
DECLARE_SUMS

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    lane volume = relative_volume(j.state.compression);
    lane3 flux = no_slip_gain(i.kicked.wall_distance, j.kicked.wall_distance, shape * volume) *
                 (i.kicked.velocity - j.kicked.velocity);
    sums.in_plane += strain_in_plane_term(pair, flux);
    if (constants.dimensions > R(2.0)) sums.out_of_plane += strain_out_of_plane_term(pair, flux);
    sums.position_divergence +=
        position_divergence_term(pair, shape, volume * viscous_mask(j.kicked.wall_distance));
}

FN void finish(uint particle, Total total) {
    fields.shear_rate.at[particle] =
        shear_rate_from(total.in_plane, total.out_of_plane, total.position_divergence, constants.dimensions);
}
