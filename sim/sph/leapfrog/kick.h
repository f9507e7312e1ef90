// The kick of the leapfrog step: pressure, gravity and the viscous force change the velocity. Density
// diffusion is summed here too, since it needs the same one load from each neighbour.
#include "sim/geometry/boundary_integral.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/moment.h"
#include "sim/sph/pressure/continuity.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/surface_tension/capillarity.h"
#include "sim/sph/walls/impenetrable.h"
#include "sim/sph/walls/wall_pressure.h"

PASS(kick)
PAIRS_OF(fluid, is_forcing())
READS(state velocity support outlet_share diagonal off_diagonal properties added_softness ambient normal
          viscous_force shadow shadow_motion wall_place wall_face wall_yield)
WRITES(kicked midpoint diffusion inner_kick)
VARIANTS(moving_walls heterogeneous periodic mixture)

#include "sim/sph/leapfrog/store_kick.h"
#include "sim/sph/walls/solids.h"

#define LOADS(LOAD)              \
    LOAD(State, state)           \
    LOAD(Support, support)       \
    LOAD(Diagonal, diagonal)     \
    LOAD(Properties, properties) \
    LOAD(Real, added_softness) LOAD(Ambient, ambient) LOAD(Real, outlet_share) LOAD(Normal, normal)
#define TERMS(TERM) TERM(lane, reference) TERM(lane, own) TERM(lane, excess)
DECLARE_PARTICLE_WITH_TERMS(state)
#define SUMS(SUM) SUM(lane3, pressure) SUM(lane, diffusion) SUM(lane, lighter) SUM(lane, over_lighter)
DECLARE_SUMS
#define WALL_LOADS(LOAD) LOAD(Place, wall_place) LOAD(Face, wall_face) LOAD(Yield, wall_yield)
DECLARE_ELEMENT
#define WALL_SUMS(SUM) SUM(lane3, pressure)
DECLARE_WALL_SUMS

#include "sim/sph/materials/phase.h"
#include "sim/sph/materials/volume_of.h"
#include "sim/sph/pressure/reference.h"
#include "sim/sph/walls/elements.h"
#include "sim/sph/walls/wall_slope.h"

// Behind a submerged outlet the pressure is hydrostatic, which also cancels gravity.
FN lane head_between(Particle i, Pair pair) {
    return i.properties.density * dot(lane3(real3(constants.hydrostatic_slope)), pair.offset);
}

// A branch in the loop would cost more than a term of 0.
FN lane3 tension_term(Particle i, lane3 weighted_offset, lane other_compression) {
    bool is_tense = has(feature_surface_tension);
    lane share =
        capillary_share(i.ambient.tension, constants.smoothing_length * constants.surface_compression);
    return air_term(weighted_offset, is_tense ? i.normal.direction : lane3(R(0.0)),
                    real(is_tense) * i.support.exposure * i.ambient.curvature * i.ambient.tension,
                    share * (other_compression - i.state.compression), i.support.air_share);
}

FN void add_unlike_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair, lane shape, lane volume) {
    lane share = share_between(i, j);
    lane jump = laplace_jump(i.ambient.tension, j.ambient.tension, i.ambient.curvature, j.ambient.curvature);
    lane head = head_between(i, pair);
    lane own = share * (i.state.compression - i.reference);
    lane other =
        (R(2.0) - share) * (j.state.compression + jump - i.reference + i.ambient.is_submerged * head);
    sums.pressure += pressure_term(pair, shape, volume, own, other) +
                     tension_term(i, shape * volume * pair.offset, j.state.compression + jump);
    lane lighter = shape * pair.distance_squared * max(R(1.0) - share, R(0.0));
    sums.lighter += lighter;
    sums.over_lighter += lighter * (i.state.compression - j.state.compression - jump);
    sums.diffusion += density_diffusion_term(shape, is_same_fluid(i, j) * volume, i.state.compression - head,
                                             j.state.compression);
}

FN lane excess_of(Particle particle) {
    return excess_compression(particle.state.compression, particle.position,
                              lane3(real3(constants.hydrostatic_slope)));
}

FN lane weight_at(Particle particle) {
    return particle.state.compression - excess_of(particle);
}

FN void find_terms(INOUT(Particle) i) {
    i.reference = reference_compression(i);
    i.own = i.state.compression - R(2.0) * i.reference;
    i.excess = excess_of(i);
}

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    lane volume = volume_of(j);
    if (has(feature_mixture)) {
        add_unlike_pair(sums, i, j, pair, shape, volume);
    } else {
        lane own = i.own;
        if (has(feature_heterogeneous)) own += i.ambient.is_submerged * (weight_at(i) - weight_at(j));
        sums.pressure += pressure_term(pair, shape, volume, own, j.state.compression);
        sums.diffusion += density_diffusion_term(shape, volume, i.excess, excess_of(j));
    }
}

FN void add_wall(INOUT(WallSums) sums, Particle i, Element element, Pair pair) {
    lane weight = wall_weight(wall_kernel(), pair, wet_area_of(element, pair, i.support.exposure));
    lane on_wall = compression_on(element, i, pair);
    lane both = i.own + on_wall;
    if (has(feature_heterogeneous)) both += i.ambient.is_submerged * head_between(i, pair);
    if (has(feature_mixture)) sums.pressure += tension_term(i, weight * element.wall_face.normal, on_wall);
    sums.pressure += (both * weight) * element.wall_face.normal;
}

FN void finish(uint particle, Total total, WallTotal walls) {
    State state = fields.state.at[particle];
    real volume = uniform_value(volume_of(load_particle(entries_for(particle))));
    real stiffness = kinematic_pressure(R(1.0), constants.sound_speed);
    real pressure_scale = stiffness * volume;
    real3 acceleration = real3(constants.gravity);
    if (has(feature_heterogeneous)) {
        pressure_scale /= fields.properties.at[particle].density;
        acceleration -=
            fields.ambient.at[particle].is_submerged * stiffness * real3(constants.hydrostatic_slope);
    }
    // The viscous solve starts from a kick without it.
    if (is_stepping()) acceleration += real3(fields.viscous_force.at[particle]);
    real3x3 correction = correction_of(particle);
    real3 pressure = constants.gradient_scale * total.pressure + walls.pressure;
    if (has(feature_thin_walls)) {
        real reference = uniform_value(reference_compression(load_particle(entries_for(particle))));
        pressure += R(2.0) * (state.compression - reference) * fields.shadow.at[particle].side +
                    (has(feature_heterogeneous) ? fields.properties.at[particle].density : R(1.0)) *
                        fields.shadow_motion.at[particle].head;
    }
    acceleration += pressure_scale * (correction * pressure);
    if (has(feature_mixture) && has(feature_surface_tension) && is_stepping())
        fields.inner_kick.at[particle] +=
            real4(time_step() * pressure_scale * (correction * pressure), R(0.0));
    real3 velocity = real3(fields.velocity.at[particle]) + time_step() * acceleration;
    store_kick(particle, state.position, volume,
               allowed_velocity(state.position, velocity, false, impulse_sink(R(0.0))));
    real diffusion = constants.density_diffusion * constants.gradient_scale * total.diffusion;
    if (has(feature_mixture))
        diffusion -= constants.divergence_scale * constants.sound_speed / constants.smoothing_length *
                     vented_to_lighter(total.over_lighter, total.lighter * constants.surface_compression);
    fields.diffusion.at[particle] = diffusion;
}
