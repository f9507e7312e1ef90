// Reads each gauge over one share of the particles, once the leg has ended.
#include "sim/analysis/probes/gauge.h"
#include "sim/core/kernel.h"
#include "sim/particles/arguments.h"
#include "sim/sph/terms/pressure.h"

BEGIN_PASS(measure)

FN real density_of(uint particle) {
    return sizes.rich != 0U ? fields.matter.at[particle].x : R(1.0);
}

FN real4 passing(Aperture aperture, real3 position, uint particle) {
    real support = R(1.0) / constants.inverse_support;
    if (!is_in_line(aperture, position, -support, support)) return real4(R(0.0));
    real weight = wendland_shape(abs(way_past(aperture, position)) * constants.inverse_support);
    return real4(weight * dot(real3(fields.velocity.at[particle]), real3(aperture.direction)));
}

FN real4 local_reading(int kind, real3 point, real4 orientation, uint particle, real4 state) {
    real3 offset = real3(state) - point;
    if (sizes.periodic != 0U) offset = nearest_image(offset, constants.period);
    if (kind == height_gauge) offset = turned_back(orientation, offset) * real3(constants.horizontal);
    real q_squared = dot(offset, offset) * constants.inverse_support * constants.inverse_support;
    if (q_squared >= R(1.0)) return real4(R(0.0));

    real weight = uniform_value(relative_volume(state.w)) * wendland_shape(sqrt(q_squared));
    if (kind == height_gauge) return real4(weight);
    if (kind == velocity_gauge) return weight * real4(real3(fields.velocity.at[particle]), R(1.0));
    if (kind == temperature_gauge) return weight * real4(fields.heat.at[particle].x, R(0.0), R(0.0), R(1.0));
    // Continued hydrostatically to the point, the mean is right on a wall, where the fluid is all on one
    // side.
    real excess = uniform_value(excess_compression(state.w, lane3(density_of(particle) * offset),
                                                   real3(constants.hydrostatic_slope)));
    return real4(weight * excess, R(1.0), R(0.0), weight);
}

FN real4 reading(int kind, real3 vector, real4 orientation, uint particle) {
    real4 state = fields.position.at[particle];
    if (kind == front_gauge) return real4(dot(nearest_image(real3(state), constants.period), vector));
    if (kind == discharge_gauge)
        return passing(fields.apertures.at[uint(vector.x)], nearest_image(real3(state), constants.period),
                       particle);
    if (kind != energy_gauge && kind != extremes_gauge)
        return local_reading(kind, vector, orientation, particle, state);

    real3 velocity = real3(fields.velocity.at[particle]);
    if (kind == extremes_gauge) return real4(length(velocity), abs(state.w), R(0.0), R(0.0));
    return density_of(particle) *
           real4(R(0.5) * dot(velocity, velocity), -dot(vector, real3(state)), R(1.0), R(0.0));
}

FN void run(uint item) {
    if (fields.clock.at[0].remaining > R(0.0)) return;
    real4 gauge = fields.gauges.at[item / sizes.gauge_threads];
    int kind = kind_of(gauge);
    real3 vector = real3(gauge);
    real4 orientation = real4(R(0.0), R(0.0), R(0.0), R(1.0));
    if (int(gauge.w) >= gauge_kinds) {
        Stance stance = stance_of(fields.bodies, fields.body_plans, uint(int(gauge.w) / gauge_kinds - 1),
                                  constants.period);
        orientation = stance.orientation;
        vector = stance.centre + turned(orientation, vector - stance.drawn_centre);
    }
    uint particles = fields.tally.at[0].particles;
    real4 part = no_reading(kind);
    for (uint particle = item % sizes.gauge_threads; particle < particles; particle += sizes.gauge_threads) {
        part = combine_readings(kind, part, reading(kind, vector, orientation, particle));
    }
    fields.gauge_parts.at[item] = part;
}

END_PASS
