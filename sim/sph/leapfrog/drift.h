// The drift of the leapfrog step: the new velocities compress and move the fluid, and viscosity acts on them.
#include "sim/core/compensated_sum.h"
#include "sim/core/kernel.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/continuity.h"
#include "sim/sph/viscosity/viscosity.h"

PASS(drift)
PAIRS_OF(fluid, is_stepping())
READS(midpoint kicked continuity_source properties)
WRITES(state velocity position_remainder)
VARIANTS(explicit_viscosity periodic heterogeneous)

#define LOADS(LOAD) LOAD(Midpoint, midpoint) LOAD(Kicked, kicked) LOAD(Properties, properties)
DECLARE_PARTICLE(midpoint)
#define SUMS(SUM) SUM(lane3, viscosity) SUM(lane, divergence)
DECLARE_SUMS

#include "sim/sph/materials/phase.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    bool may_differ = has(feature_heterogeneous);
    lane shape = wendland_cubic(pair.closeness);
    lane3 relative_velocity = i.kicked.velocity - j.kicked.velocity;
    lane parting = parting_rate(pair, shape, relative_velocity);
    lane artificial =
        constants.artificial_viscosity * j.midpoint.volume * viscous_mask(j.kicked.wall_distance);
    if (may_differ) artificial *= density_between(i, j);
    sums.viscosity += artificial_viscosity_term(pair, parting, artificial, constants.smoothing_length);
    // The periodic variant always adds the term: a branch would cost more than a viscosity of 0.
    if (has(feature_explicit_viscosity) || (has(feature_periodic) && !may_differ)) {
        lane twice = may_differ ? R(2.0) * viscosity_between(i, j) : lane(constants.laminar_viscosity);
        lane laminar =
            no_slip_gain(i.kicked.wall_distance, j.kicked.wall_distance, twice * j.midpoint.volume);
        sums.viscosity += laminar_viscosity_term(shape, relative_velocity, laminar);
    }
    if (may_differ) parting *= share_between(i, j);
    sums.divergence += j.midpoint.volume * parting;
}

// No weakly compressible flow comes near these limits. Comparing bits also catches NaN.
FN bool has_diverged(real speed, real compression) {
    return float_bits(speed) > float_bits(constants.diverged_speed) ||
           float_bits(compression) > float_bits(R(0.5));
}

FN void finish(uint particle, Total total) {
    real step = time_step();
    State state = fields.state.at[particle];
    real3 kicked = fields.kicked.at[particle].velocity;
    real volume = fields.midpoint.at[particle].volume;
    if (has(feature_heterogeneous)) volume /= fields.properties.at[particle].density;

    real divergence = constants.gradient_scale * total.divergence;
    real rate = compression_rate(state.compression, divergence, fields.continuity_source.at[particle]);
    real compression = has(feature_implicit_pressure) ? state.compression : state.compression + step * rate;
    // With the particle's own volume, the viscous forces of a pair are equal and opposite.
    real3 velocity = kicked + step * volume * constants.gradient_scale * total.viscosity;
    real speed = length(velocity);

    fields.velocity.at[particle] = real4(velocity, R(0.0));
    if (has_diverged(speed, compression)) {
        // It stays where it was, so that the host can say where.
        atomic_raise(control.tally.at[0].unstable, particle + 1U);
        fields.state.at[particle].compression = compression;
    } else {
        atomic_raise(control.tally.at[0].speed_bits, float_bits(speed));
        real3 position =
            compensated_add(state.position, step * kicked, fields.position_remainder.at[particle]);
        fields.state.at[particle] = State(position, compression);
    }
}
