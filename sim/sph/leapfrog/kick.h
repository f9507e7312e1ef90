// The kick of the leapfrog step: pressure and gravity change the velocity. Density diffusion is summed here
// too, since it needs the same one load from each neighbour.
#include "sim/core/kernel.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/continuity.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/surface_tension/capillarity.h"
#include "sim/sph/walls/impenetrable.h"
#include "sim/sph/walls/no_slip.h"

PASS(kick)
PAIRS_OF(fluid, has(feature_heterogeneous) ? is_forcing() : is_stepping())
READS(state velocity properties ambient normal viscous_force)
WRITES(kicked midpoint continuity_source)
VARIANTS(periodic heterogeneous)

#include "sim/sph/walls/solids.h"

#define LOADS(LOAD) \
    LOAD(State, state) LOAD(Properties, properties) LOAD(Ambient, ambient) LOAD(Normal, normal)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane3, pressure) SUM(lane, diffusion)
DECLARE_SUMS

#include "sim/sph/materials/phase.h"

// The background pressure. In a full duct, only the particles at an outlet lack neighbours and take its
// pressure.
FN lane reference_compression(Particle i) {
    lane in_duct = duct_reference(i.state.compression, control.clock.at[0].speed, constants.sound_speed);
    real is_open = real(sizes.outlets == 0U || has(feature_free_surface));
    return select(i.properties.near_outlet + is_open > R(0.0), i.ambient.compression, in_duct);
}

// Pressure is taken relative to the ambient one, so missing neighbours add nothing. Behind a submerged outlet
// that is hydrostatic, which also cancels gravity.
FN void add_heterogeneous_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair, lane shape, lane volume) {
    lane share = share_between(i, j);
    lane reference = reference_compression(i);
    lane jump = j.is_fluid *
                laplace_jump(i.ambient.tension, j.ambient.tension, i.ambient.curvature, j.ambient.curvature);
    lane head = i.properties.density * dot(lane3(real3(constants.hydrostatic_slope)), pair.offset);
    lane own = share * (i.state.compression - reference);
    lane other = (R(2.0) - share) * (j.state.compression + jump - reference + i.ambient.is_submerged * head);
    // A branch in the loop would cost more than a term of 0.
    bool meets_air = has(feature_surface_tension) && has(feature_free_surface);
    lane3 air = air_term(pair, shape, volume, real(meets_air) * i.ambient.curvature * i.ambient.tension,
                         meets_air ? i.normal.direction : lane3(R(0.0)));
    sums.pressure += pressure_term(pair, shape, volume, own, other) + air;
    sums.diffusion += density_diffusion_term(shape, is_same_fluid(i, j) * volume, i.state.compression - head,
                                             j.state.compression);
}

FN lane excess_of(Particle particle) {
    return excess_compression(particle.state.compression, particle.position,
                              real3(constants.hydrostatic_slope));
}

// What depends on one particle alone is worked out once: the compiler lifts it out of the loop.
FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    lane volume = relative_volume(j.state.compression);
    if (has(feature_heterogeneous)) {
        add_heterogeneous_pair(sums, i, j, pair, shape, volume);
    } else {
        sums.pressure += pressure_term(pair, shape, volume, i.state.compression, j.state.compression);
        sums.diffusion += density_diffusion_term(shape, select(j.is_fluid > R(0.5), volume, R(0.0)),
                                                 excess_of(i), excess_of(j));
    }
}

FN void finish(uint particle, Total total) {
    real step = time_step();
    State state = fields.state.at[particle];
    real volume = uniform_value(relative_volume(state.compression));
    real pressure_scale = kinematic_pressure(volume * constants.gradient_scale, constants.sound_speed);
    real3 acceleration = real3(constants.gravity);
    if (has(feature_heterogeneous)) {
        pressure_scale /= fields.properties.at[particle].density;
        real weight =
            fields.ambient.at[particle].is_submerged * kinematic_pressure(R(1.0), constants.sound_speed);
        acceleration -= weight * real3(constants.hydrostatic_slope);
        if (has(feature_implicit_viscosity) && is_stepping())
            acceleration += real3(fields.viscous_force.at[particle]);
    }
    acceleration += pressure_scale * total.pressure;
    real3 velocity = real3(fields.velocity.at[particle]) + step * acceleration;

    store_kick(particle, state.position, volume,
               collision_from(state.position, velocity, false, impulse_sink(R(0.0))));
    fields.continuity_source.at[particle] =
        constants.density_diffusion * constants.gradient_scale * total.diffusion;
}
