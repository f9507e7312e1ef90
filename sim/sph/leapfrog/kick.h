// The kick of the leapfrog step: pressure and gravity change the velocity. Density diffusion is summed here
// too, since it needs the same one load from each neighbour.
#include "sim/core/kernel.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/continuity.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/surface_tension/capillarity.h"
#include "sim/sph/walls/impenetrable.h"
#include "sim/sph/walls/no_slip.h"

BEGIN_PASS(kick)
PAIRS_OF(fluid)
READS(state velocity properties ambient normal viscous_force)
WRITES(kicked midpoint continuity_source)
VARIANTS(periodic heterogeneous)

#include "sim/sph/materials/phase.h"
#include "sim/sph/walls/solids.h"

struct Particle {
    lane3 position;
    lane compression;
    lane excess;
    lane volume;
    lane fluid_volume;  // 0 for a wall
    // The rest is for a heterogeneous scene.
    Phase phase;
    AmbientLanes ambient;
    lane air_jump;
    lane3 normal;
};

FN Particle load(Entries entries) {
    StateLanes state = GATHER(state, entries);
    Particle particle;
    particle.position = state.position;
    particle.compression = state.compression;
    particle.excess =
        excess_compression(state.compression, state.position, real3(constants.hydrostatic_slope));
    particle.volume = relative_volume(state.compression);
    particle.fluid_volume = select(index_below(entries, sizes.fluid.end), particle.volume, R(0.0));
    particle.phase = load_phase(entries);
    if (!has(feature_heterogeneous)) return particle;

    particle.ambient = GATHER(ambient, entries);
    if (sizes.outlets != 0U && !has(feature_free_surface)) {
        // In a full duct, only the particles at an outlet lack neighbours.
        lane reference = duct_reference(state.compression, control.clock.at[0].speed, constants.sound_speed);
        particle.ambient.compression =
            select(GATHER(properties, entries).near_outlet > R(0.0), particle.ambient.compression, reference);
    }
    bool meets_air = has(feature_surface_tension) && has(feature_free_surface);
    particle.air_jump = meets_air ? particle.ambient.curvature * particle.ambient.tension : lane(R(0.0));
    particle.normal = meets_air ? GATHER(normal, entries).direction : lane3(R(0.0));
    return particle;
}

#define SUMS(SUM) SUM(lane3, pressure) SUM(lane, diffusion)
DECLARE_SUMS

// Pressure is taken against that of the neighbours that a particle lacks, which then need no term. If they
// are still water, that also takes the particle's weight.
FN void add_unlike_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair, lane shape) {
    lane share = share_between(i.phase, j.phase);
    lane jump = j.phase.is_fluid *
                laplace_jump(i.ambient.tension, j.ambient.tension, i.ambient.curvature, j.ambient.curvature);
    lane head = i.phase.density * dot(lane3(real3(constants.hydrostatic_slope)), pair.offset);
    lane own = share * (i.compression - i.ambient.compression);
    lane other =
        (R(2.0) - share) * (j.compression + jump - i.ambient.compression + i.ambient.is_submerged * head);
    lane3 air = air_term(pair, shape, j.volume, i.air_jump, i.normal);
    sums.pressure += pressure_term(pair, shape, j.volume, own, other) + air;
    sums.diffusion += density_diffusion_term(shape, is_same_fluid(i.phase, j.phase) * j.volume,
                                             i.compression - head, j.compression);
}

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    if (has(feature_heterogeneous)) {
        add_unlike_pair(sums, i, j, pair, shape);
    } else {
        sums.pressure += pressure_term(pair, shape, j.volume, i.compression, j.compression);
        sums.diffusion += density_diffusion_term(shape, j.fluid_volume, i.excess, j.excess);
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

    store_passage(particle, state.position, volume,
                  passage_from(state.position, velocity, false, impulse_sink(R(0.0))));
    fields.continuity_source.at[particle] =
        constants.density_diffusion * constants.gradient_scale * total.diffusion;
}

FN bool is_due() {
    return has(feature_heterogeneous) ? is_forcing() : is_stepping();
}

#include "sim/particles/neighbours/pair_loop.h"

END_PASS
