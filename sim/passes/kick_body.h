// The variants of the kick include this.

struct Particle {
    lane3 position;
    lane compression;
    lane excess;
    lane volume;
    lane fluid_volume;  // 0 for a wall
};

FN Particle load(Entries entries) {
    lane4 state = gather(fields.position, entries);
    Particle particle;
    particle.position = lane3(state);
    particle.compression = state.w;
    particle.excess = excess_compression(state.w, particle.position, real3(constants.hydrostatic_slope));
    particle.volume = relative_volume(state.w);
    particle.fluid_volume = select(index_below(entries, sizes.first_wall), particle.volume, R(0.0));
    return particle;
}

FN lane4 add_pair(lane4 sum, Particle i, Particle j, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    return sum + lane4(pressure_term(pair, shape, j.volume, i.compression, j.compression),
                       density_diffusion_term(shape, j.fluid_volume, i.excess, j.excess));
}

#include "sim/passes/solids.h"

FN void finish(uint particle, real4 sum) {
    real step = fields.clock.at[0].step;
    real4 state = fields.position.at[particle];
    real3 position = real3(state);
    real volume = uniform_value(relative_volume(state.w));

    real pressure_scale = kinematic_pressure(volume * constants.gradient_scale, constants.sound_speed);
    real3 acceleration = real3(constants.gravity) + pressure_scale * real3(sum);
    real3 velocity = real3(fields.velocity.at[particle]) + step * acceleration;

    store_passage(particle, position, volume, passage_from(position, velocity, false, R(0.0)));
    fields.diffusion.at[particle] = constants.density_diffusion * constants.gradient_scale * sum.w;
}

#include "sim/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(item, is_stepping(fields.tally), is_periodic());
}
