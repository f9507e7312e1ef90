// The variants of the kick include this.

#include "sim/sph/materials/matter.h"

struct Particle {
    lane3 position;
    lane compression;
    lane excess;
    lane volume;
    lane fluid_volume;  // 0 for a wall
    Matter matter;
    lane4 surface;
    lane air_jump;
    lane3 normal;
};

FN Particle load(Entries entries) {
    lane4 state = gather(fields.position, entries);
    Particle particle;
    particle.position = lane3(state);
    particle.compression = state.w;
    particle.excess = excess_compression(state.w, particle.position, real3(constants.hydrostatic_slope));
    particle.volume = relative_volume(state.w);
    particle.fluid_volume = select(index_below(entries, sizes.first_wall), particle.volume, R(0.0));
    particle.matter = load_matter(entries, is_rich());
    particle.surface = is_rich() ? gather(fields.surface, entries) : lane4(R(0.0));
    if (is_rich() && sizes.outlets != 0U && sizes.free_surface == 0U) {
        // In a full duct, only the particles at an outlet lack neighbours.
        lane reference = duct_reference(state.w, fields.clock.at[0].speed, constants.sound_speed);
        particle.surface.z = select(gather(fields.matter, entries).w > R(0.0), particle.surface.z, reference);
    }
    bool meets_air = is_rich() && sizes.tension != 0U && sizes.free_surface != 0U;
    particle.air_jump = meets_air ? particle.surface.x * particle.surface.y : lane(R(0.0));
    particle.normal = meets_air ? lane3(gather(fields.normals, entries)) : lane3(R(0.0));
    return particle;
}

// Pressure is taken against that of the neighbours that a particle lacks, which then need no term. If they
// are still water, that also takes the particle's weight.
FN lane4 rich_terms(Particle i, Particle j, Pair pair, lane shape) {
    lane kin = is_kin(i.matter, j.matter);
    lane share = share_between(i.matter, j.matter);
    lane jump = j.matter.is_fluid * laplace_jump(i.surface.y, j.surface.y, i.surface.x, j.surface.x);
    lane head = i.matter.density * dot(lane3(real3(constants.hydrostatic_slope)), pair.offset);
    lane own = share * (i.compression - i.surface.z);
    lane other = (R(2.0) - share) * (j.compression + jump - i.surface.z + i.surface.w * head);
    lane3 air = air_term(pair, shape, j.volume, i.air_jump, i.normal);
    return lane4(pressure_term(pair, shape, j.volume, own, other) + air,
                 density_diffusion_term(shape, kin * j.volume, i.compression - head, j.compression));
}

FN lane4 add_pair(lane4 sum, Particle i, Particle j, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    if (is_rich()) return sum + rich_terms(i, j, pair, shape);
    return sum + lane4(pressure_term(pair, shape, j.volume, i.compression, j.compression),
                       density_diffusion_term(shape, j.fluid_volume, i.excess, j.excess));
}

#include "sim/sph/walls/solids.h"

FN void finish(uint particle, real4 sum) {
    real step = fields.clock.at[0].step;
    real4 state = fields.position.at[particle];
    real3 position = real3(state);
    real volume = uniform_value(relative_volume(state.w));

    real pressure_scale = kinematic_pressure(volume * constants.gradient_scale, constants.sound_speed);
    real3 acceleration = real3(constants.gravity);
    if (is_rich()) {
        pressure_scale /= fields.matter.at[particle].x;
        real weight = w_of(fields.surface.at[particle]) * kinematic_pressure(R(1.0), constants.sound_speed);
        acceleration -= weight * real3(constants.hydrostatic_slope);
        if (sizes.viscous_solve != 0U && is_stepping(fields.tally))
            acceleration += real3(fields.drag.at[particle]);
    }
    acceleration += pressure_scale * real3(sum);
    real3 velocity = real3(fields.velocity.at[particle]) + step * acceleration;

    store_passage(particle, position, volume, passage_from(position, velocity, false, blows_of(R(0.0))));
    fields.diffusion.at[particle] = constants.density_diffusion * constants.gradient_scale * sum.w;
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(item, is_rich() ? is_forcing(fields.tally) : is_stepping(fields.tally), is_periodic());
}
