// Shifts the particles, between the kick and the drift. The drift makes the move, since it is added to the
// position's remainder.
#include "sim/sph/shifting/shifting.h"
#include "sim/sph/walls/impenetrable.h"
#include "sim/sph/walls/no_slip.h"

PASS(shift)
PAIRS_OF(fluid, is_stepping())
READS(state midpoint kicked properties normal)
WRITES(position_remainder continuity_source)

#include "sim/sph/walls/solids.h"

#define LOADS(LOAD) LOAD(Midpoint, midpoint)
DECLARE_PARTICLE(midpoint)
#define SUMS(SUM) SUM(lane3, minus_gradient) SUM(lane, position_divergence)
DECLARE_SUMS

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    real kernel_at_spacing = wendland_shape(constants.spacing * constants.inverse_support);
    lane gain = close_pair_gain(i.midpoint.volume, has(feature_confined));
    sums.minus_gradient +=
        concentration_gradient_term(pair, shape, j.midpoint.volume, kernel_at_spacing, gain);
    sums.position_divergence += position_divergence_term(pair, shape, j.midpoint.volume);
}

FN void finish(uint particle, Total total) {
    Clock clock = control.clock.at[0];
    State state = fields.state.at[particle];
    real3 minus_gradient = constants.gradient_scale * total.minus_gradient;
    real3 shift = shift_from(minus_gradient, clock.step * clock.speed, constants.smoothing_length);
    bool is_exposed = has(feature_free_surface) ||
                      (sizes.outlets != 0U && fields.properties.at[particle].near_outlet > R(0.0));
    real3 normal = has(feature_surface_tension) ? fields.normal.at[particle].direction : real3(R(0.0));
    real divergence = constants.divergence_scale * total.position_divergence;
    if (is_exposed) shift = shift_near_surface(shift, divergence, normal);

    real3 kicked = fields.kicked.at[particle].velocity;
    real3 allowed =
        collision_from(state.position, kicked + shift / clock.step, true, impulse_sink(R(0.0))).velocity;
    fields.position_remainder.at[particle] += real4(clock.step * (allowed - kicked), R(0.0));

    real rate = volume_relaxation_rate(divergence, is_exposed, clock.speed / constants.smoothing_length);
    bool is_sealed = !has(feature_free_surface) && sizes.outlets == 0U;
    if (is_sealed || has(feature_confined))
        rate += compression_by_shift(allowed - kicked, minus_gradient, state.compression,
                                     has(feature_free_surface));
    fields.continuity_source.at[particle] += rate;
}
